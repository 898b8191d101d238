//! The site's languages, and their messages from the Fluent catalogues in `locales/`.

use std::sync::LazyLock;

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptLanguage, Header, Preference};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde_json::{Value, json};

use super::embedded;

pub const COOKIE: &str = "arena_language";

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");
static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> =
    LazyLock::new(|| Language::ALL.map(Language::bundle));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    English,
    SimplifiedChinese,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::SimplifiedChinese];

    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::SimplifiedChinese => "zh-CN",
        }
    }

    /// All the files in the language's folder.
    fn catalogue(self) -> String {
        let files = LOCALES.get_dir(self.tag()).into_iter().flat_map(embedded::texts);
        files.map(|(_, text)| text).collect()
    }

    /// Any regional form of a language gets the one that we have.
    pub fn from_tag(tag: &str) -> Option<Language> {
        let primary = |tag: &str| tag.split('-').next().map(str::to_ascii_lowercase);
        Language::ALL.into_iter().find(|language| primary(language.tag()) == primary(tag))
    }

    /// The one that the visitor chose on the site, or else in the browser.
    pub fn of(request: &HttpRequest) -> Language {
        let chosen = request.cookie(COOKIE).and_then(|cookie| Language::from_tag(cookie.value()));
        let preferred = || {
            let ranked = AcceptLanguage::parse(request).ok()?.ranked();
            ranked.iter().filter_map(Preference::item).find_map(|tag| Language::from_tag(tag.as_str()))
        };
        chosen.or_else(preferred).unwrap_or(Language::English)
    }

    /// The message with the fields of the JSON object `values` filled in, if the catalogue has it.
    pub fn try_say(self, key: &str, values: &Value) -> Option<String> {
        let mut arguments = FluentArgs::new();
        for (name, value) in values.as_object().into_iter().flatten() {
            let text = || value.as_str().map_or_else(|| value.to_string(), str::to_owned).into();
            arguments.set(name, value.as_i64().map_or_else(text, FluentValue::from));
        }
        let (bundle, mut errors) = (&BUNDLES[self as usize], Vec::new());
        let text = bundle.format_pattern(bundle.get_message(key)?.value()?, Some(&arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }

    pub fn say(self, key: &str, values: Value) -> String {
        self.try_say(key, &values).unwrap_or_else(|| {
            tracing::error!("{} has no message {key} for {values}", self.tag());
            key.to_owned()
        })
    }

    pub fn word(self, key: &str) -> String {
        self.say(key, Value::Null)
    }

    /// A line that does not parse is left out; the tests below would have refused it.
    fn bundle(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
        // Isolating marks would end up in titles and in text that people copy.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(self.catalogue()).unwrap_or_else(|(partial, _)| partial),
        );
        bundle
    }
}

/// The key `PREFIX-NAME`, with the name that the value has in JSON.
pub fn key_of(prefix: &str, value: impl Serialize) -> String {
    format!("{prefix}-{}", json!(value).as_str().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use actix_web::test::TestRequest;

    use super::*;

    /// Each message's key, and the names of its values.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let catalogue: &str = language.catalogue().leak();
        assert!(FluentResource::try_new(catalogue.into()).is_ok(), "{language:?} does not parse");
        let (mut messages, mut key) = (BTreeMap::new(), "");
        for line in catalogue.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                key = line.split(' ').next().unwrap();
                assert_eq!(messages.insert(key, BTreeSet::new()), None, "{key} is there twice");
            }
            let names = line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap());
            messages.get_mut(key).unwrap().extend(names);
        }
        messages
    }

    #[test]
    fn the_catalogues_have_the_same_messages_and_values() {
        let mut chinese = messages(Language::SimplifiedChinese);
        // The API and the readers of records have the English of these.
        chinese
            .retain(|key, _| !["refusal-", "cause-", "remark-"].iter().any(|prefix| key.starts_with(prefix)));
        assert_eq!(chinese, messages(Language::English));
    }

    #[test]
    fn a_choice_on_the_site_comes_before_the_browsers() {
        let asking = |accepted| TestRequest::default().insert_header(("accept-language", accepted));
        assert_eq!(
            Language::of(&asking("fr, zh-Hans;q=0.9, en;q=0.8").to_http_request()),
            Language::SimplifiedChinese
        );
        assert_eq!(Language::of(&asking("fr, ??").to_http_request()), Language::English);
        let chosen = asking("zh-CN").insert_header(("cookie", "arena_language=en"));
        assert_eq!(Language::of(&chosen.to_http_request()), Language::English);
    }
}
