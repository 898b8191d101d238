use house_search::five::network::UNIT;

use super::*;

/// From games with the committed weights.
fn lessons(game: Game, games: usize, rng: &mut Rng) -> Vec<Lesson> {
    let mut engine = Engine::new(game.into(), 1 << 16);
    (0..games).flat_map(|_| games::play(&mut engine, game.into(), 100, rng)).collect()
}

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
    let learn = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let rng = &mut Rng::new(seed);
        pool.install(|| {
            bytemuck::bytes_of(&*Training::new(rng).learn(&[Stage { rounds: 2, games: 8, effort: 50 }], rng))
                .to_vec()
        })
    };
    assert!(learn(1, 1) == learn(1, 3));
    assert!(learn(1, 1) != learn(2, 1));
}

#[test]
fn it_learns_to_guess_the_moves_of_games_that_it_has_not_seen() {
    let rng = &mut Rng::new(1);
    let mut training = Training::new(rng);
    let (seen, unseen) = (lessons(Game::Gomoku, 100, rng), lessons(Game::Gomoku, 20, rng));
    let loss = |training: &Training| {
        let (mut copy, mut losses) = (Learner::new(training.learner.parts.clone(), true), Losses::default());
        unseen.iter().for_each(|lesson| _ = copy.see(&training.reader.read(lesson), &mut losses));
        losses.policy
    };
    let before = loss(&training);
    training.fit(&seen, 30_000, rng);
    assert!(loss(&training) < 0.8 * before, "{} against {before}", loss(&training));
}

#[test]
fn the_engine_in_whole_numbers_agrees_with_the_model() {
    let rng = &mut Rng::new(2);
    let mut training = Training::new(rng).turn_to_renju();
    let lessons = lessons(Game::Renju, 40, rng);
    training.fit(&lessons, 30_000, rng);
    let weights = training.learner.weights();
    let mut engine = Engine::with_weights(Game::Renju.into(), &weights, 0);
    let mut spread = 0.0f32;
    for lesson in lessons {
        let mut position = arena_sdk::Position::new(lesson.variant);
        lesson.moves.iter().for_each(|&point| position.play(point).unwrap());
        let exact = training.learner.see(&training.reader.read(&lesson), &mut Losses::default());
        let rounded = engine.value(&position, &lesson.moves) as f32 / UNIT as f32;
        assert!((exact - rounded).abs() < 0.05, "{exact} against {rounded} after {:?}", lesson.moves);
        spread = spread.max(exact.abs());
    }
    assert!(spread > 0.5, "the model says nothing: {spread}");
}
