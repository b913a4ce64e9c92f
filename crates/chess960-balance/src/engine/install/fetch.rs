//! Copying an archive from a file or a URL into a private temporary file, and hashing it on the
//! way.

use std::{
    env,
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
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

/// The largest archive or program that is accepted. It is several times the size of the official
/// ones.
pub(super) const MAX_BYTES: u64 = 500 * MEGABYTE;
const MEGABYTE: u64 = 1_000_000;
const CHUNK_BYTES: usize = 64 * 1024;
/// How many chunks the reading thread may be ahead.
const QUEUED_CHUNKS: usize = 4;
/// How often a download that is waiting for data checks for a stop.
const STOP_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a server may take to accept the connection, or to send more data.
const NETWORK_TIMEOUT: Duration = Duration::from_secs(60);
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// Copies `source`, which is a path or a URL, and returns the copy with its SHA-256 in hexadecimal.
///
/// The copy is an unnamed file, so nothing else can change it, and a killed process does not leave
/// it behind. An error tells the user to download `official_url` by hand.
pub(super) fn fetch(
    source: &Path,
    official_url: &str,
    compute: &Compute,
) -> Result<(File, String)> {
    let fetch_error = |cause: &dyn Display| {
        refusal!(
            Download,
            [Setting::Archive],
            "cannot fetch {}: {cause}. Try again, or download {official_url} on any machine and \
             give that file as the archive",
            source.display()
        )
    };
    let size_error = || fetch_error(&format_args!("it is over {} MB", MAX_BYTES / MEGABYTE));
    let temp_file_error =
        |cause| fetch_error(&format_args!("cannot write a temporary file ({cause})"));

    let mut copy = tempfile::tempfile().map_err(temp_file_error)?;
    let mut hasher = Sha256::new();
    let mut bytes_fetched = 0;
    let mut stated_length = 0;

    let messages = read_in_background(source.into());
    loop {
        if compute.stop.is_requested() {
            return Err(Error::Interrupted);
        }
        let message = match messages.recv_timeout(STOP_POLL_INTERVAL) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(cause) => return Err(fetch_error(&cause)),
        };
        match message {
            Message::Length(length) if length > MAX_BYTES => return Err(size_error()),
            Message::Length(length) => stated_length = length,
            Message::Chunk(chunk) => {
                hasher.update(&chunk);
                copy.write_all(&chunk).map_err(temp_file_error)?;

                let megabytes_before = bytes_fetched / MEGABYTE;
                bytes_fetched += chunk.len() as u64;
                if bytes_fetched > MAX_BYTES {
                    return Err(size_error());
                }
                if bytes_fetched / MEGABYTE > megabytes_before {
                    compute.emit(Event::Progress(progress(bytes_fetched, stated_length)));
                }
            }
            Message::End => return Ok((copy, hex(&hasher.finalize()))),
            Message::Error(cause) if bytes_fetched == 0 => return Err(fetch_error(&cause)),
            Message::Error(cause) => {
                let cause = format!("it broke off after {bytes_fetched} bytes ({cause})");
                return Err(fetch_error(&cause));
            }
        }
    }
}

fn progress(bytes_fetched: u64, stated_length: u64) -> Progress {
    let done = bytes_fetched / MEGABYTE;
    let total = stated_length.max(bytes_fetched) / MEGABYTE;
    Progress::new("MB fetched", done as usize, total as usize)
}

/// What the reading thread sends.
enum Message {
    /// The length that the source states. If it states one, this message comes first.
    Length(u64),
    Chunk(Vec<u8>),
    End,
    Error(io::Error),
}

/// Reads `source` on a thread of its own, so that a silent server cannot delay a stop.
fn read_in_background(source: PathBuf) -> Receiver<Message> {
    let (sender, receiver) = mpsc::sync_channel(QUEUED_CHUNKS);
    thread::spawn(move || {
        let last_message = match send_contents(&source, &sender) {
            Ok(()) => Message::End,
            Err(cause) => Message::Error(cause),
        };
        let _ = sender.send(last_message);
    });
    receiver
}

/// Sends the length and the contents of `source`. It returns early once the receiver is gone.
fn send_contents(source: &Path, sender: &SyncSender<Message>) -> io::Result<()> {
    let (mut reader, length) = open(source)?;
    if let Some(length) = length
        && sender.send(Message::Length(length)).is_err()
    {
        return Ok(());
    }

    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let count = match reader.read(&mut buffer) {
            Ok(count) => count,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Err(cause) => return Err(cause),
        };
        if count == 0 || sender.send(Message::Chunk(buffer[..count].into())).is_err() {
            return Ok(());
        }
    }
}

/// Opens a file or a URL, and returns a reader with the length of the contents, if that is known.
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

/// Returns an HTTP client for `url`. It trusts the system's certificates, and uses the user's proxy
/// unless the URL is on this machine.
fn agent(url: &str) -> io::Result<Agent> {
    #[allow(deprecated, reason = "it lacks post-quantum secrecy, and the archive is public")]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(RootCerts::PlatformVerifier)
        .build();

    let uri = url.parse::<ureq::http::Uri>().unwrap_or_default();
    let is_loopback = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let proxy = if is_loopback { None } else { proxy_from_environment()? };

    let config = Agent::config_builder()
        .tls_config(tls)
        .proxy(proxy)
        .timeout_connect(Some(NETWORK_TIMEOUT))
        .timeout_per_read(Some(NETWORK_TIMEOUT))
        .build();
    Ok(config.into())
}

/// Returns the proxy that the environment names. A setting that cannot be parsed is an error,
/// because ureq would ignore it and connect directly.
fn proxy_from_environment() -> io::Result<Option<Proxy>> {
    if let Some(proxy) = Proxy::try_from_env() {
        return Ok(Some(proxy));
    }
    for name in PROXY_VARIABLES {
        if env::var_os(name).is_some_and(|address| !address.is_empty()) {
            return Err(io::Error::other(format!(
                "{name} is not the address of a proxy, such as http://host:8080 or \
                 socks5://host:1080"
            )));
        }
    }
    Ok(None)
}
