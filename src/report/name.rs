//! A name that a user chose, and the id that can stand in for it.

#[derive(Debug, Clone)]
pub(super) struct Name {
    pub text: String,
    pub id: String,
}
