//! Finds the name that a misspelt one was meant to be.

/// Comparing two names takes the product of their lengths, so longer names are not suggested.
const LONGEST_SUGGESTION: usize = 99;

/// A hint, if `spelling` is nearly one of the `known` names.
pub fn did_you_mean<'n>(spelling: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    most_similar(spelling, known).map(|name| format!("did you mean `{name}`?"))
}

/// The name that the fewest edits make of `spelling`, whatever their case, if they are few enough.
fn most_similar<'n>(spelling: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let most_edits = (spelling.len() / 3).min(3);
    let lowercase = spelling.to_lowercase();
    let (edits, name) = known
        .filter(|name| name.len() <= LONGEST_SUGGESTION)
        .filter(|name| name.len().abs_diff(spelling.len()) <= most_edits)
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .min()?;
    (edits <= most_edits).then_some(name)
}
