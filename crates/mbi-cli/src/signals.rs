//! Signals that must not end the program with work half done.

pub(crate) use imp::{stop_on_signals, survive_file_size_limit};

/// The exit code after an interrupt, as shells have it.
pub(crate) const INTERRUPTED: u8 = 130;

#[cfg(unix)]
mod imp {
    use std::{
        io,
        sync::{Arc, atomic::AtomicBool},
    };

    use chess960_balance::engines::Stop;
    use signal_hook::{
        consts::{SIGINT, SIGTERM, SIGXFSZ},
        flag,
    };

    /// Turns Ctrl-C and SIGTERM into a clean stop. A second Ctrl-C ends the program at once.
    pub(crate) fn stop_on_signals() -> io::Result<Stop> {
        let (requested, code) = (Arc::new(AtomicBool::new(false)), super::INTERRUPTED.into());
        flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&requested))?;
        for signal in [SIGINT, SIGTERM] {
            flag::register(signal, Arc::clone(&requested))?;
        }
        Ok(requested.into())
    }

    /// Makes a limit on file size an error like a full disk. Unhandled, its signal would kill us.
    pub(crate) fn survive_file_size_limit() -> io::Result<()> {
        flag::register(SIGXFSZ, Arc::default()).map(drop)
    }
}

#[cfg(windows)]
mod imp {
    use std::{io, process, sync::LazyLock};

    use chess960_balance::engines::Stop;

    static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);

    /// Turns Ctrl-C into a clean stop. A second one ends the program at once.
    pub(crate) fn stop_on_signals() -> io::Result<Stop> {
        let handler = || match STOP.is_requested() {
            true => process::exit(super::INTERRUPTED.into()),
            false => STOP.request(),
        };
        match ctrlc::set_handler(handler) {
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(STOP.child()),
            Err(cause) => Err(io::Error::other(cause)),
        }
    }

    pub(crate) fn survive_file_size_limit() -> io::Result<()> {
        Ok(())
    }
}
