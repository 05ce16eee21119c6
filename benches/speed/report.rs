//! Markdown tables, printed a row at a time so that a long run shows its progress.

use std::fmt::Display;

/// Stands for a figure whose peer is missing.
const MISSING: &str = "–";

pub fn heading(title: &str) {
    println!("\n## {title}");
}

/// Starts a table: a column of names, then columns of figures.
pub fn table(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(name: impl Display, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}

/// Starts a table for [`result`].
pub fn summary() {
    table(&["measure", "result"]);
}

/// One row of a [`summary`].
pub fn result(measure: impl Display, value: impl Into<Option<f64>>) {
    row(measure, &[figure(value)]);
}

pub fn figure(value: impl Into<Option<f64>>) -> String {
    value.into().map_or(MISSING.into(), |value| format!("{value:.2}"))
}

pub fn time(seconds: impl Into<Option<f64>>) -> String {
    match seconds.into() {
        None => MISSING.into(),
        Some(seconds @ 1.0..) => format!("{seconds:.2} s"),
        Some(seconds) => format!("{:.1} ms", seconds * 1e3),
    }
}

pub fn ratio(ours: Option<f64>, theirs: Option<f64>) -> Option<f64> {
    Some(ours? / theirs?)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
