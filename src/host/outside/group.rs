//! A program together with all that it starts, where the platform can treat them as one.

#[cfg(not(unix))]
pub(super) use other::Group;
#[cfg(unix)]
pub(super) use unix::Group;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;

    /// Waits for its input to close, as it does however our process ends, and then kills a group.
    const WATCHMAN: &str = r#"read line; kill -s KILL -- "-$0""#;

    /// A process group, which is killed when this is dropped.
    pub struct Group {
        id: Pid,
        watchman: Option<Child>,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.process_group(0).spawn()?;
            let mut group = Self { id: Pid::from_raw(child.id().cast_signed()), watchman: None };
            // In a group of its own, it survives the Ctrl-C that ends us.
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHMAN, &group.id.to_string()]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            group.watchman = Some(shell.spawn()?);
            Ok((child, group))
        }

        pub fn set_running(&self, is_running: bool) -> bool {
            killpg(self.id, if is_running { Signal::SIGCONT } else { Signal::SIGSTOP }).is_ok()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let _ = killpg(self.id, Signal::SIGKILL);
            if let Some(watchman) = &mut self.watchman {
                let _ = watchman.kill().and_then(|()| watchman.wait());
            }
        }
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;
    use std::process::{Child, Command};

    /// Stands for the program alone, which cannot be suspended.
    pub struct Group;

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            Ok((command.spawn()?, Self))
        }

        pub fn set_running(&self, _: bool) -> bool {
            false
        }
    }
}
