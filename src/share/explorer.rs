//! A link that opens a module in Compiler Explorer. Making it sends nothing anywhere.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;

use super::link::PORTABLE_LENGTH;

/// `None` if it would be too long: unlike our own links, this one has to pass through a server.
pub fn link(source: &str, opt_arguments: &str) -> Option<String> {
    if source.len() > PORTABLE_LENGTH {
        return None;
    }
    let state = format!(
        r#"{{"sessions":[{{"id":1,"language":"llvm","source":{},"compilers":[{{"id":"opttrunk","options":{}}}]}}]}}"#,
        json_string(source),
        json_string(opt_arguments)
    );
    let link = format!("https://godbolt.org/clientstate/{}", URL_SAFE.encode(state));
    (link.len() <= PORTABLE_LENGTH).then_some(link)
}

fn json_string(text: &str) -> String {
    serde_json::to_string(text).expect("a string is plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_text_stays_a_string() {
        let source = "@\"`\\22</script>$(x)/?#\" = global i8 0 ; \"}]} é\n";
        let link = link(source, "-passes='verify<safepoint-ir>'").unwrap();
        let state = URL_SAFE.decode(link.rsplit('/').next().unwrap()).unwrap();
        let session = &serde_json::from_slice::<serde_json::Value>(&state).unwrap()["sessions"][0];
        assert_eq!(session["source"], source);
        assert_eq!(session["compilers"][0]["options"], "-passes='verify<safepoint-ir>'");
    }

    #[test]
    fn a_long_module_gets_no_link() {
        assert_eq!(link(&"x".repeat(PORTABLE_LENGTH - 1000), ""), None);
    }
}
