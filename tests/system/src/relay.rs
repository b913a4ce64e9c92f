//! Joins its input and output to a port on loopback. Wine cannot pipe to a Linux program, so this
//! is how the Windows programs reach the system's Stockfish.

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
    io::copy(&mut from_engine, &mut io::stdout()).map(drop)
}
