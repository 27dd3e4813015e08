//! A link that opens a module in Compiler Explorer. Making it sends nothing anywhere.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use serde_json::json;

use super::link::PORTABLE_LENGTH;

/// `None` if it would be too long: unlike our own links, this one has to pass through a server.
pub fn link(source: &str, opt_arguments: &str) -> Option<String> {
    if source.len() > PORTABLE_LENGTH {
        return None;
    }
    let opt = json!({ "id": "opttrunk", "options": opt_arguments });
    let session = json!({ "id": 1, "language": "llvm", "source": source, "compilers": [opt] });
    let state = json!({ "sessions": [session] }).to_string();
    let link = format!("https://godbolt.org/clientstate/{}", URL_SAFE.encode(state));
    (link.len() <= PORTABLE_LENGTH).then_some(link)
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
