/// What to do after a line from the manager.
#[derive(Debug, PartialEq, Eq)]
pub enum EngineResponse {
    Send(Vec<String>),
    Exit,
}

impl EngineResponse {
    pub(super) const NOTHING: EngineResponse = EngineResponse::Send(Vec::new());

    pub(super) fn line(text: impl Into<String>) -> EngineResponse {
        EngineResponse::Send(vec![text.into()])
    }
}
