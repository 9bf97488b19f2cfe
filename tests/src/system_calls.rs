//! Makes the kernel refuse system calls, as a sandbox or a limit does.

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, sock_filter};

/// From now on, `calls` fail with `errno` in the calling thread and in those that it starts (`seccomp(2)`).
pub fn refuse_system_calls(calls: &[libc::c_long], errno: i32) {
    let step = |code: u32, k: u32, jf: u8| sock_filter { code: code as u16, jt: 0, jf, k };
    let refuse = step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | errno as u32, 0);
    // The number of the call is the first word that a filter sees.
    let mut steps = vec![step(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    steps.extend(
        calls.iter().flat_map(|&call| [step(BPF_JMP | BPF_JEQ | BPF_K, call as u32, 1), refuse]),
    );
    steps.push(step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0));
    let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    // SAFETY: the kernel copies the program.
    unsafe {
        assert_eq!(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
        assert_eq!(
            libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &raw const program),
            0
        );
    }
}
