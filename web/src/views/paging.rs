//! Long tables a page at a time, and links that keep the rest of a query.

use std::ops::Range;

use actix_web::HttpRequest;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

/// One page of `count` items.
pub struct Pages {
    count: usize,
    size: usize,
    /// From 1.
    number: usize,
}

impl Pages {
    /// A page past either end is the nearest that there is.
    pub fn new(count: usize, size: usize, wanted: Option<usize>) -> Pages {
        Pages { count, size, number: wanted.unwrap_or(1).clamp(1, count.div_ceil(size).max(1)) }
    }

    /// The page that was asked for, or else the one that holds the item at `place`.
    pub fn or_around(count: usize, size: usize, wanted: Option<usize>, place: Option<usize>) -> Pages {
        Pages::new(count, size, wanted.or(place.map(|place| place / size + 1)))
    }

    pub fn range(&self) -> Range<usize> {
        (self.number - 1) * self.size..self.count.min(self.number * self.size)
    }

    /// For `pager` in `templates/lists.html`, or null if all fits one page. `link` gives a page's address.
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

/// `?a=1&b=2`, without the fields that are null.
pub fn query(fields: &impl Serialize) -> String {
    let fields = json!(fields);
    let given = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let pairs = given.map(|(name, value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("{name}={}", encoded(&text))
    });
    format!("?{}", pairs.collect::<Vec<_>>().join("&"))
}

/// The request's query, ready for one more parameter.
pub fn query_without(request: &HttpRequest, name: &str) -> String {
    let kept = request
        .query_string()
        .split('&')
        .filter(|part| !part.is_empty() && part.split('=').next() != Some(name));
    kept.map(|part| format!("{part}&")).collect()
}

/// For a part of a path, or a parameter's value.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_page_that_is_asked_for_is_one_that_exists() {
        let range = |count, wanted| Pages::new(count, 50, Some(wanted)).range();
        assert_eq!([range(0, 3), range(120, 0), range(120, usize::MAX)], [0..0, 0..50, 100..120]);
        assert_eq!(Pages::or_around(120, 50, None, Some(50)).range(), 50..100);
    }

    #[test]
    fn text_stays_text_in_a_query() {
        assert_eq!(query(&json!({"find": "a&b=#", "page": 2, "sort": null})), "?find=a%26b%3D%23&page=2");
    }
}
