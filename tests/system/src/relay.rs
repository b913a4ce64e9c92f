//! Relays stdin and stdout to the loopback port that its argument names.
//!
//! Wine cannot pipe to a Linux program, so the Windows programs start this as their engine to reach
//! the system's Stockfish.

use std::{
    env, io,
    net::{Ipv4Addr, Shutdown, TcpStream},
    thread,
};

fn main() -> io::Result<()> {
    let port: u16 = env::args().nth(1).unwrap_or_default().parse().map_err(io::Error::other)?;
    let mut from_engine = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    from_engine.set_nodelay(true)?;
    let mut to_engine = from_engine.try_clone()?;

    thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut to_engine)?;
        to_engine.shutdown(Shutdown::Write)
    });
    io::copy(&mut from_engine, &mut io::stdout())?;
    Ok(())
}
