//! The values of settings that both a PE and its supervisor read.

use std::time::Duration;

/// A number of seconds, or a number with a unit.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let seconds = match &text[number.len()..] {
        "ms" => 1e-3,
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number.trim_end().parse::<f64>().ok()? * seconds).ok()
}

/// On or off, which is also what an empty value means.
pub fn parse_switch(text: &str) -> Option<bool> {
    match &*text.trim().to_lowercase() {
        "1" | "on" | "yes" | "true" => Some(true),
        "" | "0" | "off" | "no" | "false" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_or_has_a_unit() {
        for (text, milliseconds) in
            [("2", 2000), ("2.5 s", 2500), ("500ms", 500), ("5m", 300_000), (".5 hours", 1_800_000)]
        {
            assert_eq!(parse_duration(text), Some(Duration::from_millis(milliseconds)), "{text}");
        }
        for text in ["-3", "nan", "inf", "soon", "1,5", "5 days", "1e400", "ms"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }
}
