//! All that differs between operating systems.

pub(crate) use imp::Group;

pub(crate) const INSTALL_HINT: &str = if cfg!(windows) {
    "another with `winget install Stockfish.Stockfish`"
} else if cfg!(target_os = "macos") {
    "another with `brew install stockfish`"
} else {
    "another with `sudo apt-get install stockfish`"
};

/// Debian installs games here, which is often off PATH.
pub(crate) const EXTRA_ENGINE_FOLDER: &str = "/usr/games";

#[cfg(unix)]
mod imp {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// A line from us says that the engine has had its chance to end. Without one we were killed,
    /// and SIGTERM gives it that chance.
    const LEADER: &str =
        "trap '' HUP INT TERM; read -r line || { kill -s TERM 0; sleep 0.2; }; kill -s KILL 0";

    /// A process group for one engine, out of reach of the terminal's Ctrl-C.
    ///
    /// Its leader is a shell that kills the group when a pipe from us closes. The kernel closes that
    /// pipe however we end, so even after `kill -9` no engine searches on, nor any child of a wrapper
    /// script.
    #[derive(Debug)]
    pub(crate) struct Group {
        leader: Child,
    }

    impl Group {
        pub(crate) fn new() -> io::Result<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", LEADER])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            Ok(Self { leader })
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.process_group(self.leader.id().cast_signed()).spawn()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let _ = self.leader.stdin.as_mut().map(|pipe| pipe.write_all(b"\n"));
            let _ = self.leader.wait();
        }
    }
}

#[cfg(windows)]
mod imp {
    use std::{
        io,
        os::windows::{io::AsRawHandle, process::CommandExt},
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};

    /// A process group for one engine, out of reach of the console's Ctrl-C.
    ///
    /// It lies in a job, which Windows ends when our handle of it closes. That happens however we
    /// end, so no engine searches on, nor any child of a wrapper script.
    #[derive(Debug)]
    pub(crate) struct Group(Job);

    impl Group {
        pub(crate) fn new() -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            Ok(Self(Job::create_with_limit_info(limits.limit_kill_on_job_close())?))
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            match self.0.assign_process(child.as_raw_handle() as isize) {
                // An engine that has ended already joins no job, and its own error says more.
                Err(refusal) if child.try_wait()?.is_none() => {
                    child.kill()?;
                    Err(refusal.into())
                }
                _ => Ok(child),
            }
        }
    }
}
