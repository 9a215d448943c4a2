//! One module per question that a designer asks.
