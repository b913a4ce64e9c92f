//! Bringing an archive from a file or an address into a file of our own.

use std::{
    env,
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::Path,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use sha2::{Digest, Sha256};
use ureq::{
    Agent, Proxy,
    tls::{RootCerts, TlsConfig},
};

use crate::base::digest::hex;
use crate::base::error::{Error, Result, refusal};
use crate::base::hint::Setting;
use crate::base::progress::{Event, Progress};
use crate::engine::compute::Compute;

/// Several times the size of the official archives.
pub(super) const MAX_BYTES: u64 = 500 * MEGABYTE;
const MEGABYTE: u64 = 1_000_000;
const TICK: Duration = Duration::from_millis(50);
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const PATIENCE: Duration = Duration::from_secs(60);

/// A copy that has no name, so that nothing can change it and no kill leaves it behind, and its
/// SHA-256. A failure names `official_url` as the place to get the archive by hand.
pub(super) fn fetch(
    source: &Path,
    official_url: &str,
    compute: &Compute,
) -> Result<(File, String)> {
    let failed = |cause: &dyn Display| {
        refusal!(
            Download,
            [Setting::Archive],
            "cannot fetch {}: {cause}. Try again, or download {official_url} on any machine and \
             give that file as the archive",
            source.display()
        )
    };
    let too_large = || failed(&format_args!("it is over {} MB", MAX_BYTES / MEGABYTE));
    let no_room = |cause| failed(&format_args!("the folder for temporary files fails ({cause})"));
    let mut copy = tempfile::tempfile().map_err(no_room)?;
    let (mut hasher, mut done, mut length) = (Sha256::new(), 0, None);
    let pieces = read_in_background(source.into());
    loop {
        if compute.stop.is_requested() {
            return Err(Error::Interrupted);
        }
        let block = match pieces.recv_timeout(TICK) {
            Ok(Piece::Length(stated)) if stated > Some(MAX_BYTES) => return Err(too_large()),
            Ok(Piece::Length(stated)) => {
                length = stated;
                continue;
            }
            Ok(Piece::Block(block)) if block.is_empty() => {
                return Ok((copy, hex(&hasher.finalize())));
            }
            Ok(Piece::Block(block)) => block,
            Ok(Piece::Failure(cause)) if done == 0 => return Err(failed(&cause)),
            Ok(Piece::Failure(cause)) => {
                return Err(failed(&format_args!("it broke off after {done} bytes ({cause})")));
            }
            Err(RecvTimeoutError::Timeout) => continue,
            Err(cause) => return Err(failed(&cause)),
        };
        hasher.update(&block);
        copy.write_all(&block).map_err(no_room)?;
        let before = done / MEGABYTE;
        done += block.len() as u64;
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

enum Piece {
    Length(Option<u64>),
    /// An empty one is the end.
    Block(Vec<u8>),
    Failure(io::Error),
}

/// Reads on a thread of its own, so that a silent server cannot hold up a stop. The thread ends
/// when it has something to send and nobody is listening.
fn read_in_background(source: PathBuf) -> Receiver<Piece> {
    let (sender, pieces) = mpsc::sync_channel(4);
    thread::spawn(move || {
        let read = open(&source).and_then(|(mut reader, length)| {
            let (mut piece, mut block) = (Piece::Length(length), vec![0; 1 << 16]);
            while sender.send(piece).is_ok() {
                let count = loop {
                    match reader.read(&mut block) {
                        Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                        count => break count?,
                    }
                };
                piece = Piece::Block(block[..count].into());
            }
            Ok(())
        });
        read.map_err(|cause| sender.send(Piece::Failure(cause))).ok()
    });
    pieces
}

/// The contents, and their length if it is known.
fn open(source: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    let Some(url) = source.to_str().filter(|text| text.contains("://")) else {
        let file = File::open(source)?;
        let length = file.metadata()?.len();
        return Ok((Box::new(file), Some(length)));
    };
    let body = agent(url)?.get(url).call().map_err(ureq::Error::into_io)?.into_body();
    let length = body.content_length();
    Ok((Box::new(body.into_reader()), length))
}

fn agent(url: &str) -> io::Result<Agent> {
    #[allow(deprecated, reason = "it lacks post-quantum secrecy, and the archive is public")]
    let provider = rustls::crypto::ring::default_provider().into();
    let uri = url.parse::<ureq::http::Uri>().unwrap_or_default();
    let is_this_machine = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    let config = Agent::config_builder()
        .tls_config(tls.root_certs(RootCerts::PlatformVerifier).build())
        .proxy(if is_this_machine { None } else { proxy()? })
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build();
    Ok(config.into())
}

/// ureq passes over a setting that it cannot read, and would then connect directly.
fn proxy() -> io::Result<Option<Proxy>> {
    let is_set = |name: &&&str| env::var_os(name).is_some_and(|address| !address.is_empty());
    match (Proxy::try_from_env(), PROXY_VARIABLES.iter().find(is_set)) {
        (None, Some(name)) => Err(io::Error::other(format!(
            "{name} is no address of a proxy, such as http://host:8080 or socks5://host:1080"
        ))),
        (proxy, _) => Ok(proxy),
    }
}
