use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use chess960_balance::Stop;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// The exit code after an interrupt, as shells have it.
pub(crate) const INTERRUPTED: u8 = 130;

/// Turns Ctrl-C and SIGTERM into a clean stop. A second Ctrl-C ends the program at once.
pub(crate) fn stop_on_signals() -> io::Result<Stop> {
    let requested = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&requested))?;
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, Arc::clone(&requested))?;
    }
    Ok(requested.into())
}

/// Makes a limit on file size an error like a full disk. Unhandled, its signal would kill us.
pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
