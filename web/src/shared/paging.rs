//! Long lists, a page at a time.

use std::ops::Range;

use actix_web::HttpRequest;
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::url::query_without;

/// The rows on a list's page.
pub const PAGE: i64 = 50;

/// The place in a list that runs from the latest id down.
#[derive(Deserialize)]
pub struct Before {
    pub before: Option<i64>,
}

/// The place in a list that runs by name.
#[derive(Deserialize)]
pub struct After {
    #[serde(default)]
    pub after: String,
}

/// The place in a list whose order changes as it is read.
#[derive(Deserialize)]
pub struct Skip {
    #[serde(default)]
    pub skip: u32,
}

impl Skip {
    pub fn next(&self) -> String {
        format!("skip={}", i64::from(self.skip) + PAGE)
    }
}

/// Cuts rows loaded with a limit of `PAGE + 1` to a page, and returns the last if more follow.
pub fn last_before_more<T>(rows: &mut Vec<T>) -> Option<&T> {
    let has_more = rows.len() > PAGE as usize;
    rows.truncate(PAGE as usize);
    rows.last().filter(|_| has_more)
}

/// The same list, from below this id.
pub fn page_before(request: &HttpRequest, id: i64) -> String {
    format!("?{}before={id}", query_without(request, "before"))
}

/// One page of `count` items.
pub struct Pagination {
    count: usize,
    size: usize,
    /// From 1.
    number: usize,
}

impl Pagination {
    /// A page past either end is the nearest that there is.
    pub fn new(count: usize, size: usize, wanted: Option<usize>) -> Pagination {
        Pagination { count, size, number: wanted.unwrap_or(1).clamp(1, count.div_ceil(size).max(1)) }
    }

    /// The page that was asked for, or else the one that holds the item at `place`.
    pub fn or_around(count: usize, size: usize, wanted: Option<usize>, place: Option<usize>) -> Pagination {
        Pagination::new(count, size, wanted.or(place.map(|place| place / size + 1)))
    }

    pub fn range(&self) -> Range<usize> {
        (self.number - 1) * self.size..self.count.min(self.number * self.size)
    }

    /// For `pager` in `templates/shared/components/lists.html`, or null if all fits one page. `link` gives a page's address.
    pub fn pager(&self, link: impl Fn(usize) -> String) -> Value {
        let (last, Range { start, end }) = (self.count.div_ceil(self.size), self.range());
        if last < 2 {
            return Value::Null;
        }
        let links = [1, self.number - 1, self.number + 1, last]
            .map(|page| (page != self.number && (1..=last).contains(&page)).then(|| link(page)));
        json!({"from": start + 1, "to": end, "count": self.count, "links": links})
    }
}

#[test]
fn any_page_that_is_asked_for_is_one_that_exists() {
    let range = |count, wanted| Pagination::new(count, 50, Some(wanted)).range();
    assert_eq!([range(0, 3), range(120, 0), range(120, usize::MAX)], [0..0, 0..50, 100..120]);
    assert_eq!(Pagination::or_around(120, 50, None, Some(50)).range(), 50..100);
}
