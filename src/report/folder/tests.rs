//! Each fault, and what is on disk afterwards.
