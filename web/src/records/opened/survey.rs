//! The one reading of all the files, which counts and numbers their games.

use arena_records::{Collection, Opened, Problem, sift};
use arena_sandbox::sha256;
use arena_tournaments::local::MANIFEST;
use serde_json::json;

use super::{OpenedFile, Part, Reading, Refusal, options};
use crate::views::reading::Told;

/// The rest are counted.
const REFUSALS_KEPT: usize = 1000;
/// No system's names are longer.
const NAME_CHARS: usize = 255;

/// Of a longer one, the end is kept, which tells the kind of file.
fn shown_name(name: &str) -> String {
    let start = name.char_indices().nth_back(NAME_CHARS - 1).map_or(0, |(start, _)| start);
    name[start..].replace(char::is_control, " ")
}

impl OpenedFile {
    pub(super) fn survey(files: &[(String, Vec<u8>)], reading: Reading) -> OpenedFile {
        let hashes: Vec<_> = files.iter().map(|(name, bytes)| (name, sha256(bytes))).collect();
        let code = sha256(json!([hashes, reading]).to_string().as_bytes())[..24].to_owned();
        let names: Vec<_> = files.iter().map(|(name, _)| shown_name(name)).collect();
        let companions = [".jou", ".trn", MANIFEST].map(|end| {
            names.iter().position(|name| name.to_lowercase().ends_with(end)).filter(|_| names.len() > 1)
        });
        let mut all = OpenedFile { code, reading, names, companions, ..OpenedFile::default() };
        for (position, (_, bytes)) in
            files.iter().enumerate().filter(|(at, _)| !companions.contains(&Some(*at)))
        {
            let (mut numbers, mut assumed) = (Vec::new(), 0);
            let count = |game: &Opened| {
                numbers.push(game.number);
                assumed += u64::from(!game.record.assumed.is_empty());
                false
            };
            match sift(bytes, &options(&all.reading, companions.map(|at| Some(&files[at?].1[..]))), count) {
                Ok(collection) => all.add(position, &collection, &numbers),
                Err(problem) => all.refuse(position, None, &problem),
            }
            all.assumed += assumed;
        }
        all
    }

    fn add(&mut self, position: usize, collection: &Collection, opened: &[u32]) {
        let offset = self
            .parts
            .last()
            .map_or(0, |last| last.offset + i64::from(last.numbers[1]) + i64::from(opened.contains(&0)));
        let all = opened.iter().copied().chain(collection.refused.iter().map(|game| game.number));
        let numbers = [all.clone().min(), all.max()].map(Option::unwrap_or_default);
        if let (0, Some(&first)) = (self.opened, opened.iter().min()) {
            self.first = offset + i64::from(first);
        }
        self.opened += opened.len() as u64;
        for game in &collection.refused {
            self.refuse(position, Some(game.number), &game.problem);
        }
        let format = collection.format.name().into();
        let (is_dense, remarks) = (
            numbers[1] - numbers[0] < collection.count,
            collection.remarks.iter().map(Told::remark).collect(),
        );
        self.parts.push(Part { position, format, offset, numbers, is_dense, remarks });
    }

    fn refuse(&mut self, position: usize, number: Option<u32>, problem: &Problem) {
        self.refused += 1;
        if self.refusals.len() < REFUSALS_KEPT {
            self.refusals.push(Refusal { position, number, cause: Told::problem(problem) });
        }
    }
}
