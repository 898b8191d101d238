#![no_main]

use arena_records::RecordFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> libfuzzer_sys::Corpus {
    arena_records_fuzz::check(bytes, &[RecordFormat::Pos, RecordFormat::Transcript])
});
