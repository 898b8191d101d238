//! Every address of the site, but for those of the API, of games' records and of health.

use actix_web::web::{ServiceConfig, resource, to};

use crate::error::WebError;
use crate::monitoring::health;
use crate::pages::account::personal_data;
use crate::pages::organizing::{create, enter, join, manage};
use crate::pages::{
    about, account, bots, console, front, guest, inbox, language, lobby, new_table, people, ratings, sdk,
    sign_in, tables, tournaments, upload, users,
};
use crate::{api, assets, live, records};

pub fn all(site: &mut ServiceConfig) {
    site.service(resource("/").get(front::show))
        .service(resource("/play").get(lobby::show))
        .service(resource("/guest").post(guest::join))
        .service(resource("/tables").get(tables::list))
        .service(resource("/tables/new").get(new_table::form).post(new_table::create))
        .service(resource("/tables/{code}").get(tables::show).post(tables::act))
        .service(resource("/people").get(people::ranking))
        .service(resource("/people/{name}").get(people::show).post(people::block))
        .service(resource("/inbox").get(inbox::list))
        .service(resource("/inbox/{id}/{name}").get(inbox::show).post(inbox::act))
        .service(resource("/tournaments").get(tournaments::list))
        .service(resource("/tournaments/new").get(create::form).post(create::receive))
        .service(resource("/tournaments/{id}").get(tournaments::show))
        .service(resource("/tournaments/{id}/manage").get(manage::show).post(manage::act))
        .service(resource("/tournaments/{id}/roster").get(manage::show).post(manage::replace_roster))
        .service(resource("/tournaments/{id}/join").get(join::form).post(join::join))
        .service(resource("/tournaments/{id}/enter").get(enter::show).post(enter::act))
        .service(resource("/tournaments/{id}/upload").get(enter::upload_form).post(enter::upload))
        .service(resource("/tournaments/{id}/games/{number}").get(tournaments::game))
        .configure(records::routes)
        .service(resource("/bots").get(bots::list))
        .service(resource("/bots/{owner}/{name}").get(bots::show).post(bots::change))
        .service(resource("/bots/{owner}/{name}/{version}/module").get(bots::module))
        .service(resource("/sdk").get(sdk::show))
        .service(resource("/sdk/project.zip").get(sdk::project))
        .service(resource("/ratings").get(ratings::list))
        .service(resource("/ratings/{game}").get(ratings::show))
        .service(resource("/upload").get(upload::form).post(upload::receive))
        .service(resource("/register").get(sign_in::register_form).post(sign_in::register))
        .service(resource("/setup/{setup}").get(sign_in::register_form).post(sign_in::register))
        .service(resource("/join/{invitation}").get(sign_in::register_form).post(sign_in::register))
        .service(resource("/password/{secret}").get(sign_in::password_form).post(sign_in::set_password))
        .service(resource("/sign-in").get(sign_in::form).post(sign_in::sign_in))
        .service(resource("/sign-out").post(sign_in::sign_out))
        .service(resource("/account").get(account::show).post(account::act))
        .service(resource("/account/export").get(personal_data::export))
        .service(resource("/account/delete").get(personal_data::deletion_form).post(personal_data::delete))
        .service(resource("/admin").get(console::show).post(console::act))
        .service(resource("/admin/log").get(console::log))
        .service(resource("/admin/users").get(users::list).post(users::act))
        .service(resource("/about").get(about::show))
        .service(resource("/language/{tag}").get(language::choose))
        .configure(api::routes)
        .service(resource("/live/calls").get(live::visit))
        .service(resource("/live/inbox").get(live::visit))
        .service(resource("/live/inbox/{id}/{name}").get(live::visit))
        .service(resource("/live/lobby").get(live::visit))
        .service(resource("/live/tables/{code}").get(live::visit))
        .service(resource("/live/games/{id}").get(live::game))
        .service(resource("/live/tournaments/{id}").get(live::tournament))
        .service(resource("/static/{name}").get(assets::serve))
        .configure(health::routes)
        .default_service(to(async || Err::<&str, _>(WebError::no_such_address())));
}
