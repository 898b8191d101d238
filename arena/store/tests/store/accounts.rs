mod deletion;
mod inbox;

use arena_store::{Role, SecretKind, SignUpRoute};

use crate::{assert_refused, fixture, refusal};

#[tokio::test]
async fn names_passwords_and_secrets() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let ada = store.register(" Ada ", "correct horse", SignUpRoute::Direct, None).await.unwrap();
    assert_eq!((ada.name.as_str(), ada.role), ("Ada", Role::Player));
    for (name, password, words) in [
        ("ＡＤＡ", "12345678", "taken"),
        ("org", "12345678", "taken"),
        ("house", "12345678", "own bots"),
        ("bo", "short", "8 to 256"),
    ] {
        assert_refused(store.register(name, password, SignUpRoute::Direct, None).await, words);
    }
    assert_eq!(refusal(store.ensure_user("House", Role::Admin).await), "house-name");
    assert_eq!(
        store.ensure_user("ORG", Role::Player).await.unwrap().role,
        Role::Organizer,
        "a role is never lowered"
    );

    assert_eq!(store.check_password("ａｄａ", "ｃorrect horse").await.unwrap(), ada);
    for (name, words) in [("ada", "password is wrong"), ("a\0b", "nobody has"), ("org", "no password")] {
        assert_refused(store.check_password(name, "").await, words);
    }

    let session = store.create_session(&ada, "Firefox").await.unwrap();
    let token = store.create_token(&ada, "laptop").await.unwrap();
    let holder = async |kind, secret: &str| store.authenticate(kind, secret).await.unwrap();
    assert_eq!(
        (holder(SecretKind::Token, &session).await, holder(SecretKind::Session, &token).await),
        (None, None)
    );
    let token_id = store.credentials(&ada, SecretKind::Token, None).await.unwrap()[0].id;
    store.revoke(&fixture.organizer, token_id).await.unwrap();
    assert_eq!(
        holder(SecretKind::Token, &token).await.as_ref(),
        Some(&ada),
        "only its owner can revoke a token"
    );
    store.revoke(&ada, token_id).await.unwrap();
    store.end_session(&session).await.unwrap();
    assert_eq!(
        (holder(SecretKind::Token, &token).await, holder(SecretKind::Session, &session).await),
        (None, None)
    );
}

#[tokio::test]
async fn the_set_up_link_makes_one_admin() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let link = async || store.create_setup_secret().await.unwrap().unwrap();
    let (first, second) = (link().await, link().await);
    store.register("ada", "12345678", SignUpRoute::Direct, None).await.unwrap();
    let set_up = |name, password, secret| store.register(name, password, SignUpRoute::Setup(secret), None);
    assert_eq!(refusal(set_up("eve", "12345678", "a guess").await), "spent-link");
    assert_eq!(refusal(set_up("ada", "another one", &first).await), "name-taken", "and the link is kept");

    let raced = tokio::join!(set_up("org", "12345678", &first), set_up("org", "87654321", &second));
    assert_eq!(
        [raced.0, raced.1].into_iter().flatten().map(|user| user.role).collect::<Vec<_>>(),
        [Role::Admin]
    );
    assert_eq!(store.users("", 10).await.unwrap().len(), 2);
    assert_eq!(store.create_setup_secret().await.unwrap(), None);
}

#[tokio::test]
async fn a_password_link_ends_with_the_next_or_when_an_admin_is_demoted() {
    let fixture = fixture().await;
    let store = &fixture.store;
    let link = async || store.create_password_secret(&fixture.organizer).await.unwrap();
    let works = async |secret: &str| store.user_of_password_secret(secret).await.is_ok();
    let (first, second) = (link().await, link().await);
    store.ensure_user("eve", Role::Admin).await.unwrap();
    assert_eq!((works(&first).await, works(&second).await), (false, true));
    store.set_role("eve", Role::Player).await.unwrap();
    assert!(!works(&second).await);
}
