//! Says in one line where the parts of an answer come from.

use chess960_balance::runs::Provenance;

/// Names the origin of each part of an answer, given the parts' names and sources.
///
/// Neighbouring parts of one origin share a clause, as in `value from the table; consensus and
/// moves from the built-in data`. If all parts have the same origin, the only clause begins with
/// `all`.
pub fn summarise_origins(parts: &[(&str, &Provenance)]) -> String {
    let mut clauses = Vec::new();
    for group in parts.chunk_by(|(_, left), (_, right)| left.origin == right.origin) {
        let names: Vec<&str> = group.iter().map(|(name, _)| *name).collect();
        let subject = if group.len() == parts.len() { "all".into() } else { names.join(" and ") };
        let (_, source) = group[0];
        clauses.push(format!("{subject} from {}", source.origin_name()));
    }
    clauses.join("; ")
}
