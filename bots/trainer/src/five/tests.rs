use house_search::five::network::UNIT;

use super::*;

const SHORT: &[Stage] = &[Stage { rounds: 3, games: 40, effort: 100 }];

fn lessons(course: &Course, rng: &mut Rng) -> Vec<Lesson> {
    course.play(Stage { rounds: 1, games: 16, effort: 100 }, rng)
}

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
    let learn = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let rng = &mut Rng::new(seed);
        pool.install(|| {
            bytemuck::bytes_of(&*Course::new(rng).learn(&[Stage { rounds: 2, games: 8, effort: 50 }], rng))
                .to_vec()
        })
    };
    assert!(learn(1, 1) == learn(1, 3));
    assert!(learn(1, 1) != learn(2, 1));
}

#[test]
fn it_learns_to_guess_the_moves_of_games_that_it_has_not_seen() {
    let rng = &mut Rng::new(1);
    let mut course = Course::new(rng);
    let (seen, unseen) = (course.play(SHORT[0], rng), lessons(&course, rng));
    let loss = |course: &Course| {
        let (mut copy, mut losses) = (Learner::new(course.learner.parts.clone(), true), Losses::default());
        unseen.iter().for_each(|lesson| _ = copy.see(&course.reader.read(lesson), &mut losses));
        losses.policy
    };
    let before = loss(&course);
    course.fit(&seen, 30_000, rng);
    assert!(loss(&course) < 0.8 * before, "{} against {before}", loss(&course));
}

#[test]
fn the_engine_in_whole_numbers_agrees_with_the_model() {
    let rng = &mut Rng::new(2);
    let mut course = Course::new(rng).turn_to_renju();
    let weights = course.learn(SHORT, rng);
    let mut engine = Engine::with_weights(Game::Renju.into(), &weights, 0);
    let mut spread = 0.0f32;
    for lesson in lessons(&course, rng) {
        let mut position = arena_sdk::Position::new(lesson.variant);
        lesson.moves.iter().for_each(|&point| position.play(point).unwrap());
        let exact = course.learner.see(&course.reader.read(&lesson), &mut Losses::default());
        let rounded = engine.value(&position, &lesson.moves) as f32 / UNIT as f32;
        assert!((exact - rounded).abs() < 0.05, "{exact} against {rounded} after {:?}", lesson.moves);
        spread = spread.max(exact.abs());
    }
    assert!(spread > 0.2, "the model says nothing: {spread}");
}
