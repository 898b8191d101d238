//! What a handler needs in order to answer with a page.

use std::cell::RefCell;
use std::net::IpAddr;

use actix_web::cookie::Cookie;
use actix_web::dev::Payload;
use actix_web::http::{StatusCode, header};
use actix_web::{FromRequest, HttpRequest, HttpResponse, HttpResponseBuilder, ResponseError, web};
use arena_store::{Role, SignUp, SiteSettings, Store, StoreRefusal, StoredTable, User};
use chrono::Utc;
use futures_util::future::LocalBoxFuture;
use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use super::error::{Result, WebError};
use super::http::url::encoded;
use super::http::{auth, cookies, proxy};
use super::language::Language;
use super::layout::{self, CurrentPage};
use super::site::Site;
use super::templates::{self, merge};

const NOTICE_COOKIE: &str = "arena_notice";

pub struct Page {
    pub site: web::Data<Site>,
    pub request: HttpRequest,
    pub language: Language,
    pub user: Option<User>,
    /// The browser holds this banned user's sign-in.
    banned: Option<User>,
    /// They go with the page or redirect that answers, even if that is a refusal.
    cookies: RefCell<Vec<Cookie<'static>>>,
    /// `None` if the database could not be asked.
    settings: Option<SiteSettings>,
    own_tables: Vec<StoredTable>,
    /// The mark beside the link to the inbox.
    unread: Value,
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
        Ok(Page {
            site: Site::of(request)?,
            request: request.clone(),
            language: Language::of(request),
            user: None,
            banned: None,
            cookies: RefCell::default(),
            settings: None,
            own_tables: Vec::new(),
            unread: Value::Null,
        })
    }

    async fn with_user(self) -> Result<Page> {
        let mut user = auth::session_owner(&self.request, self.store()).await?;
        let banned = user.take_if(|user| user.is_banned);
        let own_tables = match &user {
            Some(user) => self.store().tables_of(user.id).await?,
            None => Vec::new(),
        };
        let mut page =
            Page { user, banned, own_tables, settings: Some(self.store().settings().await?), ..self };
        page.count_unread().await.and(Ok(page))
    }

    /// A handler that changes the count asks again.
    pub async fn count_unread(&mut self) -> Result<()> {
        if let Some(user) = &self.user {
            self.unread = layout::unread(self.store(), user.id).await?;
        }
        Ok(())
    }

    pub fn store(&self) -> &Store {
        &self.site.store
    }

    pub fn user_id(&self) -> Option<i64> {
        self.user.as_ref().map(|user| user.id)
    }

    /// The signed-in user, if they are a guest.
    pub fn guest(&self) -> Option<&User> {
        self.user.as_ref().filter(|user| user.role == Role::Guest)
    }

    /// The signed-in user, if they have the role. A visitor is sent to sign in.
    pub fn require(&self, role: Role) -> Result<User> {
        let user =
            self.user.clone().ok_or_else(|| WebError::new(StatusCode::UNAUTHORIZED, "sign in first"))?;
        auth::require_role(user, role)
    }

    /// The signed-in user, even if they are banned.
    pub fn require_account(&self) -> Result<User> {
        self.banned.clone().map_or_else(|| self.require(Role::Guest), Ok)
    }

    /// The answer is for this banned user, who has just signed in.
    pub fn show_ban(&mut self, user: User) {
        (self.user, self.banned, self.own_tables) = (None, Some(user), Vec::new());
    }

    /// A ban would mean little if a new name were one click away.
    pub fn refuse_banned(&self) -> Result<()> {
        if self.banned.is_some() { Err(StoreRefusal::Banned.into()) } else { Ok(()) }
    }

    /// Has the answer sign this browser in.
    pub async fn start_session(&self, user: &User) -> Result<()> {
        let secret = self.store().create_session(user, &auth::browser_of(&self.request)).await?;
        self.set_cookie(auth::session_cookie(&self.request, Some(&secret)));
        Ok(())
    }

    pub fn set_cookie(&self, cookie: Cookie<'static>) {
        self.cookies.borrow_mut().push(cookie);
    }

    pub fn go_to(&self, path: &str) -> HttpResponse {
        self.with_cookies(redirect(path)).finish()
    }

    pub fn go_with_notice(&self, path: &str, key: &str) -> HttpResponse {
        self.leave_notice(key);
        self.go_to(path)
    }

    fn with_cookies(&self, mut response: HttpResponseBuilder) -> HttpResponseBuilder {
        for cookie in self.cookies.take() {
            response.cookie(cookie);
        }
        response
    }

    /// As they were when the request came.
    pub fn settings(&self) -> Result<&SiteSettings> {
        self.settings.as_ref().ok_or_else(|| WebError::internal("an error's page has no settings"))
    }

    pub fn address(&self) -> Option<IpAddr> {
        proxy::address(&self.request)
    }

    pub fn origin(&self) -> String {
        proxy::origin(&self.request)
    }

    pub fn render(&self, template: &str, values: Value) -> Result {
        self.render_as(StatusCode::OK, template, values)
    }

    /// A form again, with what the user must mend. A fault of the server's is passed on. So is a 404, whose
    /// cause the guard would otherwise replace with its own.
    pub fn render_refused(&self, template: &str, mut values: Value, error: WebError) -> Result {
        if error.status.is_server_error() || error.status == StatusCode::NOT_FOUND {
            return Err(error);
        }
        values["error"] = error.sentence(self.language).into();
        self.render_as(error.status, template, values)
    }

    /// Has the next page show the message `notice-KEY`, once.
    pub fn leave_notice(&self, key: &str) {
        self.set_cookie(cookies::private(&self.request, NOTICE_COOKIE, key, 1));
    }

    pub async fn error(request: &HttpRequest, error: &WebError) -> HttpResponse {
        if error.status == StatusCode::UNAUTHORIZED {
            return redirect(&format!("/sign-in?next={}", way_back(request))).finish();
        }
        let render = async {
            let page = Page::for_visitor(request)?;
            let page = if error.status.is_server_error() { page } else { page.with_user().await? };
            let values = json!({"status": error.status.as_u16(), "message": error.sentence(page.language)});
            page.render_as(error.status, "shared/error.html", values)
        };
        render.await.unwrap_or_else(|_| error.error_response())
    }

    fn render_as(&self, status: StatusCode, template: &str, mut values: Value) -> Result {
        let mut response = self.with_cookies(HttpResponse::build(status));
        let notice = self.request.cookie(NOTICE_COOKIE);
        if notice.is_some() {
            response.cookie(cookies::private(&self.request, NOTICE_COOKIE, "", 0));
        }
        let languages = Language::ALL
            .map(|language| json!({"tag": language.tag(), "name": language.word("language-name")}));
        merge(&mut values, self.settings.as_ref().map_or(json!({"notices": null}), layout::notices));
        let user_id = self.user_id().unwrap_or(0);
        merge(&mut values, layout::alerts(&self.own_tables, user_id, self.current_page(), self.language));
        values["unread"] = self.unread.clone();
        values["frame"] = json!({
            "is_local": false,
            "user": self.user,
            "section": self.request.path().split('/').nth(1),
            "origin": self.origin(),
            "made_at": Utc::now().timestamp_millis(),
            "banned": self.banned,
            "admits_guests": self.banned.is_none() && self.settings.as_ref().is_some_and(|settings| settings.sign_up == SignUp::Open),
            "way_back": way_back(&self.request),
            "language": self.language.tag(),
            "languages": languages,
            "notice": notice.and_then(|key| self.language.try_say(&format!("notice-{}", key.value()), &Value::Null)),
        });
        let html = templates::render(self.language, template, &values)?;
        // A signed-in page may hold a new token or a private log.
        let caching =
            if self.user.is_some() || self.banned.is_some() { "no-store" } else { "private, no-cache" };
        response.insert_header((header::CACHE_CONTROL, caching));
        Ok(response.content_type("text/html; charset=utf-8").body(html))
    }

    fn current_page(&self) -> CurrentPage {
        let code = self.request.match_info().get("code").unwrap_or_default();
        match self.own_tables.iter().find(|stored| stored.code.eq_ignore_ascii_case(code)) {
            Some(stored) => CurrentPage::Table(stored.id),
            None if self.request.path() == "/play" => CurrentPage::Lobby,
            None => CurrentPage::Elsewhere,
        }
    }
}

pub fn redirect(path: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::SeeOther();
    response.insert_header((header::LOCATION, utf8_percent_encode(path, CONTROLS).to_string()));
    response
}

/// The request's address, as the value of a `next` parameter.
fn way_back(request: &HttpRequest) -> String {
    encoded(request.uri().path_and_query().map_or("/", |address| address.as_str()))
}
