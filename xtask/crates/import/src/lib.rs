//! Brings problems and cases in from outside: statements, starter code, and the browser.

pub mod companion;
mod http;
pub mod repository;
pub mod scaffold;
mod settings;
pub mod starter;
pub mod templates;
