//! Handles the signals that would otherwise end the program in the middle of a write.

pub(crate) use imp::{stop_on_signals, survive_file_size_limit};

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

    use crate::exit::INTERRUPTED_CODE;

    /// Turns Ctrl-C and SIGTERM into a clean stop. A second Ctrl-C ends the program at once.
    pub(crate) fn stop_on_signals() -> io::Result<Stop> {
        let requested = Arc::new(AtomicBool::new(false));
        // This handler is registered first, so that it sees the flag as the previous signal left
        // it.
        flag::register_conditional_shutdown(
            SIGINT,
            INTERRUPTED_CODE.into(),
            Arc::clone(&requested),
        )?;
        for signal in [SIGINT, SIGTERM] {
            flag::register(signal, Arc::clone(&requested))?;
        }
        Ok(requested.into())
    }

    /// Makes a write beyond `ulimit -f` fail with an error, as on a full disk. Without a handler,
    /// SIGXFSZ would kill the program.
    pub(crate) fn survive_file_size_limit() -> io::Result<()> {
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(())
    }
}

#[cfg(windows)]
mod imp {
    use std::{io, process, sync::LazyLock};

    use chess960_balance::engines::Stop;

    use crate::exit::INTERRUPTED_CODE;

    static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);

    /// Turns Ctrl-C into a clean stop. A second Ctrl-C ends the program at once.
    pub(crate) fn stop_on_signals() -> io::Result<Stop> {
        let handler = || {
            if STOP.is_requested() {
                process::exit(INTERRUPTED_CODE.into());
            }
            STOP.request();
        };
        match ctrlc::set_handler(handler) {
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(STOP.child()),
            Err(cause) => Err(io::Error::other(cause)),
        }
    }

    /// Does nothing, because Windows has no signal for a limit on file size.
    pub(crate) fn survive_file_size_limit() -> io::Result<()> {
        Ok(())
    }
}
