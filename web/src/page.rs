//! What a handler needs in order to answer with a page.

use actix_web::dev::Payload;
use actix_web::http::{StatusCode, header};
use actix_web::{FromRequest, HttpRequest, HttpResponse, ResponseError, web};
use arena_store::{Role, Store, User};
use futures_util::future::LocalBoxFuture;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::error::{Result, WebError};
use crate::{Site, auth};

pub struct Page {
    pub site: web::Data<Site>,
    pub request: HttpRequest,
    pub user: Option<User>,
}

impl FromRequest for Page {
    type Error = WebError;
    type Future = LocalBoxFuture<'static, Result<Page>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let page = Page::for_visitor(request);
        Box::pin(async move { page?.with_user().await })
    }
}

impl Page {
    fn for_visitor(request: &HttpRequest) -> Result<Page> {
        let site = request
            .app_data::<web::Data<Site>>()
            .ok_or_else(|| WebError::internal("the site has no data"))?;
        Ok(Page { site: site.clone(), request: request.clone(), user: None })
    }

    async fn with_user(self) -> Result<Page> {
        Ok(Page { user: auth::signed_in_user(&self.request, self.store()).await?, ..self })
    }

    pub fn store(&self) -> &Store {
        &self.site.store
    }

    /// The signed-in user, if they have the role. A visitor is sent to sign in.
    pub fn require(&self, role: Role) -> Result<User> {
        auth::require_role(
            self.user.clone().ok_or_else(|| WebError::new(StatusCode::UNAUTHORIZED, "sign in first"))?,
            role,
        )
    }

    pub fn render(&self, template: &str, values: Value) -> Result {
        self.render_as(StatusCode::OK, template, values)
    }

    /// A form again, with what the user must mend. A fault of the server's is passed on.
    pub fn render_refused(&self, template: &str, mut values: Value, error: WebError) -> Result {
        if error.status.is_server_error() {
            return Err(error);
        }
        values["error"] = error.sentence().into();
        self.render_as(error.status, template, values)
    }

    pub async fn error(request: &HttpRequest, error: &WebError) -> HttpResponse {
        if error.status == StatusCode::UNAUTHORIZED {
            let back = if request.method().is_safe() { request.path() } else { "/" };
            return redirect(&format!("/sign-in?next={}", utf8_percent_encode(back, NON_ALPHANUMERIC)));
        }
        let render = async {
            let page = Page::for_visitor(request)?;
            let page = if error.status.is_server_error() { page } else { page.with_user().await? };
            page.render_as(
                error.status,
                "error.html",
                json!({"title": error.status.canonical_reason(), "message": error.sentence()}),
            )
        };
        render.await.unwrap_or_else(|_| error.error_response())
    }

    fn render_as(&self, status: StatusCode, template: &str, mut values: Value) -> Result {
        let connection = self.request.connection_info();
        values["user"] = json!(self.user);
        values["section"] = self.request.path().split('/').nth(1).into();
        values["origin"] = format!("{}://{}", connection.scheme(), connection.host()).into();
        let html = self.site.assets.render(template, &values)?;
        // A signed-in page may hold a new token or a private log.
        let caching = if self.user.is_some() { "no-store" } else { "no-cache" };
        Ok(HttpResponse::build(status)
            .insert_header((header::CACHE_CONTROL, caching))
            .content_type("text/html; charset=utf-8")
            .body(html))
    }
}

pub fn redirect(path: &str) -> HttpResponse {
    HttpResponse::SeeOther().insert_header((header::LOCATION, path)).finish()
}
