//! Everything that differs between operating systems.

pub(crate) use imp::ProcessGroup;

/// The command that installs Stockfish with this system's package manager.
pub(crate) const INSTALL_COMMAND: &str = if cfg!(windows) {
    "winget install Stockfish.Stockfish"
} else if cfg!(target_os = "macos") {
    "brew install stockfish"
} else {
    "sudo apt-get install stockfish"
};

/// Debian installs Stockfish in this folder, which is often missing from PATH.
pub(crate) const EXTRA_ENGINE_FOLDER: &str = "/usr/games";

#[cfg(unix)]
mod imp {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// The script of the group's leader. It waits on its standard input, and then kills the group.
    ///
    /// A line of input means that the engine has already had its chance to quit. The end of input
    /// without a line means that we were killed, so the engine first gets SIGTERM and a moment to
    /// end by itself.
    const LEADER_SCRIPT: &str =
        "trap '' HUP INT TERM; read -r line || { kill -s TERM 0; sleep 0.2; }; kill -s KILL 0";

    /// A process group for one engine, out of reach of the terminal's Ctrl-C.
    ///
    /// Its leader is a shell that kills the group when a pipe from us closes. The kernel closes
    /// that pipe however we end, so even after `kill -9` neither the engine nor a wrapper script's
    /// child survives us.
    #[derive(Debug)]
    pub(crate) struct ProcessGroup {
        leader: Child,
    }

    impl ProcessGroup {
        pub(crate) fn new() -> io::Result<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", LEADER_SCRIPT])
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

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            if let Some(pipe) = &mut self.leader.stdin {
                let _ = pipe.write_all(b"\n");
            }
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
    /// The group belongs to a job object, which Windows terminates when our handle to it closes.
    /// The handle closes however we end, so neither the engine nor a wrapper script's child
    /// survives us.
    #[derive(Debug)]
    pub(crate) struct ProcessGroup(Job);

    impl ProcessGroup {
        pub(crate) fn new() -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            Ok(Self(Job::create_with_limit_info(limits.limit_kill_on_job_close())?))
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            match self.0.assign_process(child.as_raw_handle() as isize) {
                // An engine that has already ended cannot join a job, and its own error says more.
                Err(error) if child.try_wait()?.is_none() => {
                    child.kill()?;
                    Err(error.into())
                }
                _ => Ok(child),
            }
        }
    }
}
