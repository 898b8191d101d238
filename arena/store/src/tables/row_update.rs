//! The statement that stores a table. Each move runs it, and diesel would prepare its own UPDATE anew each time.

use diesel::QueryResult;
use diesel::pg::Pg;
use diesel::query_builder::{AstPass, QueryFragment, QueryId};
use diesel::sql_types::{BigInt, Bytea, Nullable, Text};

#[derive(QueryId)]
pub(super) struct RowUpdate {
    pub id: i64,
    pub state: String,
    pub phase: &'static str,
    pub deadline: Option<i64>,
    pub rated_position: Option<Vec<u8>>,
}

impl QueryFragment<Pg> for RowUpdate {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
        out.push_sql("UPDATE tables SET changed_at = now(), state = ");
        out.push_bind_param::<Text, _>(&self.state)?;
        out.push_sql(", phase = ");
        out.push_bind_param::<Text, _>(self.phase)?;
        out.push_sql(", deadline = ");
        out.push_bind_param::<Nullable<BigInt>, _>(&self.deadline)?;
        out.push_sql(", rated_position = ");
        out.push_bind_param::<Nullable<Bytea>, _>(&self.rated_position)?;
        out.push_sql(", rated_since = CASE WHEN rated_position IS NULL THEN now() ELSE rated_since END");
        out.push_sql(" WHERE id = ");
        out.push_bind_param::<BigInt, _>(&self.id)
    }
}
