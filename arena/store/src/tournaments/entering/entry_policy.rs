//! Who may enter a bot, and what entering it does to the entries that there are.

use arena_tournaments::limits::{MAX_BOTS, MAX_GAMES};
use arena_tournaments::{Schedule, TournamentFormat};
use diesel::Queryable;

use crate::{Access, Result, StoreRefusal, Tournament, User, Version};

pub(super) fn check_right(access: Access, tournament: &Tournament, user: &User, bot: &Version) -> Result<()> {
    match access.is_manager() {
        true if tournament.is_early() && tournament.bots_per_owner.is_some() => Ok(()),
        _ if !tournament.takes_entries => Err(StoreRefusal::RegistrationClosed.into()),
        _ if bot.owner_id != user.id => Err(StoreRefusal::NotTheOwner.into()),
        _ => Ok(()),
    }
}

#[derive(Queryable)]
pub(super) struct StoredEntry {
    pub id: i64,
    pub version_id: i64,
    pub is_pinned: bool,
    pub is_listed: bool,
    pub is_by_owner: bool,
    pub bot_id: i64,
    pub owner_id: i64,
}

#[derive(Clone, Copy)]
pub(super) struct EntryRequest {
    pub version_id: i64,
    pub bot_id: i64,
    pub owner_id: i64,
    /// It names the version, and so no later one plays.
    pub is_pinned: bool,
    pub is_by_owner: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum EntryChange {
    /// The bot is in the file, and stays as it is there. Its owner has now agreed to the entries with these ids.
    MarkAgreed(Vec<i64>),
    /// A new entry, in place of any that the bot has.
    Replace { is_by_owner: bool },
}

impl EntryRequest {
    pub fn decide(
        self,
        present: &[StoredEntry],
        bots_per_owner: Option<i32>,
        (format, games_per_pair): (TournamentFormat, u32),
    ) -> Result<EntryChange> {
        let (same, others): (Vec<_>, Vec<_>) = present.iter().partition(|entry| entry.bot_id == self.bot_id);
        let is_as_asked = |entry: &StoredEntry| {
            entry.is_pinned == self.is_pinned
                && (entry.version_id == self.version_id || (entry.is_listed && !self.is_pinned))
        };
        if same.iter().any(|entry| entry.is_listed) {
            // Its owner agrees to it only by asking for just what it is.
            let agreed = same.iter().filter(|entry| self.is_by_owner && is_as_asked(entry));
            return Ok(EntryChange::MarkAgreed(agreed.map(|entry| entry.id).collect()));
        }
        let own = others.iter().filter(|entry| !entry.is_listed && entry.owner_id == self.owner_id).count();
        if let Some(most) = bots_per_owner.filter(|&most| own >= most as usize) {
            return Err(StoreRefusal::TooManyEntries { most }.into());
        }
        if others.len() >= MAX_BOTS
            || Schedule::most_games(format, others.len() + 1, games_per_pair) > MAX_GAMES.into()
        {
            return Err(StoreRefusal::TournamentIsFull.into());
        }
        // An owner who entered the latest version has agreed to a later one too.
        let is_agreed = |entry: &StoredEntry| {
            entry.is_by_owner && (is_as_asked(entry) || !(entry.is_pinned || self.is_pinned))
        };
        Ok(EntryChange::Replace { is_by_owner: self.is_by_owner || same.into_iter().any(is_agreed) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// User 1 entered the latest version of their bot 1.
    const PRESENT: StoredEntry = StoredEntry {
        id: 7,
        version_id: 1,
        is_pinned: false,
        is_listed: false,
        is_by_owner: true,
        bot_id: 1,
        owner_id: 1,
    };
    /// The organizer enters that bot again, after a push.
    const AGAIN: EntryRequest =
        EntryRequest { version_id: 2, bot_id: 1, owner_id: 1, is_pinned: false, is_by_owner: false };

    fn decide(request: EntryRequest, present: StoredEntry) -> Option<EntryChange> {
        request.decide(&[present], Some(1), (TournamentFormat::RoundRobin, 2)).ok()
    }

    #[test]
    fn an_owners_agreement_covers_only_what_they_asked_for() {
        let (pinned, by_owner) =
            (EntryRequest { is_pinned: true, ..AGAIN }, EntryRequest { is_by_owner: true, ..AGAIN });
        assert_eq!(decide(AGAIN, PRESENT), Some(EntryChange::Replace { is_by_owner: true }));
        assert_eq!(decide(pinned, PRESENT), Some(EntryChange::Replace { is_by_owner: false }));
        let listed = || StoredEntry { is_listed: true, is_by_owner: false, ..PRESENT };
        assert_eq!(decide(by_owner, listed()), Some(EntryChange::MarkAgreed(vec![7])));
        assert_eq!(decide(AGAIN, listed()), Some(EntryChange::MarkAgreed(vec![])));
    }

    #[test]
    fn only_what_an_owner_has_outside_the_file_counts_against_their_limit() {
        let second = EntryRequest { bot_id: 2, ..AGAIN };
        assert!(
            decide(second, PRESENT).is_none()
                && decide(second, StoredEntry { is_listed: true, ..PRESENT }).is_some()
        );
    }
}
