mod adam;
mod five;
mod othello;
use arena_sdk::{Game,Rng,Variant,Move,Point};
use five::{learner::*, model::*, sample::*, games};
use std::io::Write;
// run GAME DIR SEED NODES GAMES ROUNDS RATE REUSE WINDOW
fn main() {
    let a: Vec<String> = std::env::args().collect();
    if a[1] == "othello" { std::fs::write(&a[2], othello::learn(&othello::SCHEDULE[..a[3].parse().unwrap()], &mut Rng::new(1))).unwrap(); return; }
    let game: Game = a[1].parse().unwrap();
    let dir = &a[2];
    let n = |i: usize| a[i].parse::<f64>().unwrap();
    let mut rng = Rng::new(n(3) as u64);
    let mut parts = Parts::random(&mut rng);
    if let Ok(b) = std::fs::read(format!("{dir}/parts")) { bytemuck::bytes_of_mut(&mut *parts).copy_from_slice(&b); }
    let mut learner = Learner::new(parts, game != Game::Renju);
    let mut lessons: Vec<Lesson> = Vec::new();
    if let Ok(b) = std::fs::read(format!("{dir}/lessons")) {
        let mut b = &b[..];
        while b.len() > 8 && b.len() >= 8 + 2 * b[1] as usize {
            let k = b[1] as usize;
            lessons.push(Lesson { variant: Variant::new(game, b[0]).unwrap(), chance: f32::from_le_bytes(b[2..6].try_into().unwrap()), best: Move::from_bytes([b[6], b[7]]).point(), moves: b[8..8 + 2 * k].chunks(2).map(|c| Point::new(c[0], c[1])).collect() });
            b = &b[8 + 2 * k..];
        }
    }
    let reader = Reader::default();
    for round in 0..n(6) as usize {
        let t = std::time::Instant::now();
        let w = learner.weights();
        let before = lessons.len();
        let variant = if game == Game::Renju { game.into() } else { Variant::new(game, [15, 15, 15, 20][round % 4]).unwrap() };
        let mut engine = house_search::five::Engine::with_weights(variant, &w, 1 << 20);
        for _ in 0..n(5) as usize { lessons.extend(games::play(&mut engine, variant, n(4) as u64, &mut rng)); }
        let fresh = lessons.len() - before;
        let mut out = Vec::new();
        for l in &lessons[before..] { out.extend([l.variant.size(), l.moves.len() as u8]); out.extend(l.chance.to_le_bytes()); out.extend(l.best.map_or(Move::Pass, Move::from).to_bytes()); out.extend(l.moves.iter().flat_map(|p| [p.column, p.row])); }
        std::fs::OpenOptions::new().create(true).append(true).open(format!("{dir}/lessons")).unwrap().write_all(&out).unwrap();
        let played = t.elapsed();
        let window = (lessons.len() as f64 * n(9)) as usize;
        let mut val = Losses::default();
        let held = &lessons[lessons.len().saturating_sub(10000).max(if fresh > 0 { before } else { 0 })..];
        let mut copy = Learner::new(learner.parts.clone(), game != Game::Renju);
        let mut floor = 0.0;
        for l in held { copy.see(&reader.read(l), &mut val); let c = l.chance.clamp(1e-6, 1.0 - 1e-6); floor -= c * c.ln() + (1.0 - c) * (1.0 - c).ln(); }
        let (h, hp) = (held.len() as f32, held.iter().filter(|l| l.best.is_some()).count() as f32);
        let steps = if fresh > 0 { (fresh as f64 * n(8)) as usize / 512 } else { n(8) as usize };
        let hold = if fresh > 0 { 0 } else { 10000 };
        let mut losses = Losses::default();
        for s in 0..steps {
            for _ in 0..512 { learner.see(&reader.read(&lessons[lessons.len() - 1 - hold - rng.below(window - hold)]), &mut losses); }
            let done = if fresh > 0 { s as f32 / steps as f32 } else { (round * steps + s) as f32 / (steps as f32 * n(6) as f32) };
            learner.step(512, n(7) as f32 * (1.0 - 0.97 * done));
        }
        let k = (steps * 512) as f32;
        eprintln!("{round}: +{fresh} ={} play {played:.1?} all {:.1?} | held kl {:.4} pol {:.3} hit {:.3} v {:.4} | train v {:.4} pol {:.3}", lessons.len(), t.elapsed(), (val.value - floor) / h, val.policy / hp, val.hits / hp, val.value / h, losses.value / k, losses.policy / k * h / hp);
        std::fs::write(format!("{dir}/parts"), bytemuck::bytes_of(&*learner.parts)).unwrap();
        std::fs::write(format!("{dir}/net.bin"), bytemuck::bytes_of(&*learner.weights())).unwrap();
    }
}
