pub mod games;
pub mod learner;
pub mod model;
pub mod sample;
