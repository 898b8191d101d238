//! Who may register.

use serde::{Deserialize, Serialize};

use crate::StoreRefusal;

/// The way by which someone comes to register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignUpRoute<'a> {
    /// From the site's own pages.
    Direct,
    /// With the secret of an admin's invitation.
    Invitation(&'a str),
    /// With the secret of the set-up link, which makes the first admin.
    Setup(&'a str),
}

/// Who may register. There are new guests only while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SignUp {
    Open,
    InviteOnly,
    Closed,
}

impl SignUp {
    pub const ALL: [SignUp; 3] = [SignUp::Open, SignUp::InviteOnly, SignUp::Closed];

    /// Refuses the route, or returns the secret that must be good for it, if there is one.
    pub(super) fn secret_to_check(self, route: SignUpRoute<'_>) -> Result<Option<&str>, StoreRefusal> {
        match (route, self) {
            (SignUpRoute::Setup(secret), _) | (SignUpRoute::Invitation(secret), SignUp::InviteOnly) => {
                Ok(Some(secret))
            }
            (_, SignUp::Open) => Ok(None),
            (_, SignUp::Closed) => Err(StoreRefusal::SignUpClosed),
            (SignUpRoute::Direct, SignUp::InviteOnly) => Err(StoreRefusal::InviteOnly),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["open", "invite-only", "closed"][self as usize]
    }
}

impl TryFrom<String> for SignUp {
    type Error = serde_json::Error;

    fn try_from(text: String) -> serde_json::Result<SignUp> {
        serde_json::from_value(text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_counts_only_where_one_is_needed_and_the_set_up_link_always() {
        let checks = |route| SignUp::ALL.map(|sign_up| sign_up.secret_to_check(route));
        let closed = || Err(StoreRefusal::SignUpClosed);
        assert_eq!(checks(SignUpRoute::Direct), [Ok(None), Err(StoreRefusal::InviteOnly), closed()]);
        assert_eq!(checks(SignUpRoute::Invitation("i")), [Ok(None), Ok(Some("i")), closed()]);
        assert!(checks(SignUpRoute::Setup("s")).iter().all(|check| *check == Ok(Some("s"))));
    }
}
