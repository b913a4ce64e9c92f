//! Bringing an archive from a file or an address into a file of our own.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use sha2::{Digest, Sha256};
use ureq::{Agent, Proxy, tls::TlsConfig};

use crate::base::digest::hex;
use crate::base::error::{Error, Result, refusal};
use crate::base::progress::{Event, Progress};
use crate::engine::compute::Compute;

/// Several times the size of the official archives.
pub(super) const MAX_BYTES: u64 = 500 * MEGABYTE;
const MEGABYTE: u64 = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(60);

/// A copy that has no name, so that nothing can change it and no kill leaves it behind, and its
/// SHA-256. A failure names `official_url` as the place to get the archive by hand.
pub(super) fn fetch(
    source: &Path,
    official_url: &str,
    compute: &Compute,
) -> Result<(File, String)> {
    let failed = |cause: &dyn Display| refusal::cannot_fetch(source.display(), cause, official_url);
    let too_large = || failed(&format_args!("it is over {} MB", MAX_BYTES / MEGABYTE));
    let (mut reader, length) = open(source).map_err(|cause| failed(&cause))?;
    if length > Some(MAX_BYTES) {
        return Err(too_large());
    }
    let no_room = |cause| failed(&format_args!("the folder for temporary files fails ({cause})"));
    let mut copy = tempfile::tempfile().map_err(no_room)?;
    let (mut hasher, mut block, mut done) = (Sha256::new(), vec![0; 1 << 16], 0);
    loop {
        if compute.stop.is_requested() {
            return Err(Error::Interrupted);
        }
        let count = match reader.read(&mut block) {
            Ok(0) => return Ok((copy, hex(&hasher.finalize()))),
            Ok(count) => count,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => {
                return Err(failed(&format_args!("it broke off after {done} bytes ({cause})")));
            }
        };
        hasher.update(&block[..count]);
        copy.write_all(&block[..count]).map_err(no_room)?;
        let before = done / MEGABYTE;
        done += count as u64;
        if done > MAX_BYTES {
            return Err(too_large());
        }
        if done / MEGABYTE > before {
            let [done, total] = [done, length.unwrap_or(0).max(done)].map(|n| n / MEGABYTE);
            let progress = Progress::new("MB fetched", done as usize, total as usize);
            compute.tell(Event::Progress(progress));
        }
    }
}

/// The contents, and their length if it is known.
fn open(source: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    let Some(url) = source.to_str().filter(|text| text.contains("://")) else {
        let file = File::open(source)?;
        let length = file.metadata()?.len();
        return Ok((Box::new(file), Some(length)));
    };
    let body = agent(url).get(url).call().map_err(ureq::Error::into_io)?.into_body();
    let length = body.content_length();
    Ok((Box::new(body.into_reader()), length))
}

fn agent(url: &str) -> Agent {
    #[allow(deprecated, reason = "it lacks post-quantum secrecy, and the archive is public")]
    let provider = rustls::crypto::ring::default_provider().into();
    let uri = url.parse::<ureq::http::Uri>().unwrap_or_default();
    let is_this_machine = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .proxy(Proxy::try_from_env().filter(|_| !is_this_machine))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .into()
}
