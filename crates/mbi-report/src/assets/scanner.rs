//! Tells whether a line of JavaScript may end inside a literal or a block comment.
//!
//! Counting backticks would not do, because strings, comments and regular expressions may hold
//! them too. And only a full parser can tell whether a `/` divides or begins a regular expression.
//! So the scanner tries both readings of each `/`, and trusts a line only if no reading leaves
//! anything open.

/// Something that is open at a point of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    /// The text of a template literal.
    Template,
    /// A `${` in a template literal, or a `{` in the code within it.
    Brace,
}

/// Returns whether a string, a template literal or a block comment may still be open at the end of
/// `line`. The line must be part of a valid script, and begin outside all three.
pub(super) fn may_continue_on_next_line(line: &str) -> bool {
    // A string can cross a line break only after a backslash.
    line.ends_with('\\') || may_end_open(line, Vec::new())
}

/// Scans `text` with the stack `open`, whose last item is the innermost. Returns whether any
/// reading of the text ends inside a template literal or a block comment.
fn may_end_open(text: &str, mut open: Vec<Open>) -> bool {
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();

        if open.last() == Some(&Open::Template) {
            match c {
                '\\' => _ = chars.next(),
                '`' => _ = open.pop(),
                '$' if rest.starts_with('{') => {
                    chars.next();
                    open.push(Open::Brace);
                }
                _ => {}
            }
            continue;
        }

        match c {
            '`' => open.push(Open::Template),
            // Braces outside template literals may span lines, so they are not tracked.
            '{' if !open.is_empty() => open.push(Open::Brace),
            '}' => _ = open.pop(),
            '"' | '\'' => match text_after_string(rest, c) {
                Some(after) => chars = after.chars(),
                // A valid script has no unclosed string, so this reading took some `/` wrongly.
                None => return false,
            },
            '/' if rest.starts_with('/') => break,
            '/' if rest.starts_with('*') => match rest[1..].split_once("*/") {
                Some((_, after)) => chars = after.chars(),
                None => return true,
            },
            // The call reads the `/` as a regular expression, and this loop goes on as after a
            // division.
            '/' if text_after_regex(rest)
                .is_some_and(|after| may_end_open(after, open.clone())) =>
            {
                return true;
            }
            _ => {}
        }
    }
    !open.is_empty()
}

/// Returns what follows a string, given the `text` after its opening `quote`.
fn text_after_string(text: &str, quote: char) -> Option<&str> {
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == quote {
            return Some(chars.as_str());
        }
    }
    None
}

/// Returns what follows a regular expression, given the `text` after its opening `/`.
fn text_after_regex(text: &str) -> Option<&str> {
    let mut is_in_class = false;
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '[' => is_in_class = true,
            ']' => is_in_class = false,
            '/' if !is_in_class => return Some(chars.as_str()),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_whose_literals_and_comments_all_end_is_trusted() {
        for line in [
            "if (isOpen) {",
            "} else use(`a ${b ? `c ${d}` : { e: \"`\" }.e} \\` f`);",
            "use(\"`\", '/*', \"\\\"`\"); // `",
            "use(/* ` */ a);",
            "use(`${bytes / 1000} kB`);",
            "const quotes = /^[\"'`]+|[\"'`]+$/g;",
        ] {
            assert!(!may_continue_on_next_line(line), "{line}");
        }
    }

    #[test]
    fn an_open_literal_or_comment_is_noticed() {
        for line in ["use(`a", "use(`a \\`", "use(`${a}", "use(`${", "use(\"a\\", "use(); /*/"] {
            assert!(may_continue_on_next_line(line), "{line}");
        }
    }

    #[test]
    fn an_open_template_is_noticed_behind_an_even_number_of_backticks() {
        for line in [
            "use(\"`\", `a",
            "use(/* ` */ `a",
            "use(`${`a",
            "use(/`/, `a",
            "use(/[/]`/, `a",
            "use(/\\/`/, `a",
            "use(a / \"/`\".length, `a",
        ] {
            assert!(may_continue_on_next_line(line), "{line}");
        }
    }

    #[test]
    fn a_line_that_only_a_parser_could_judge_is_not_trusted() {
        // If the `/` were a division, the backtick would open a template literal.
        assert!(may_continue_on_next_line("use(/`/);"));
    }
}
