#include "core/import/kdebug/call_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

// The numbers of macOS 15. Each name has the number after that of the name before it, unless a
// number stands between them.
constexpr std::string_view kSystemCallNames =
    "1 exit fork read write open close wait4 9 link unlink 12 chdir fchdir mknod chmod chown 18 "
    "getfsstat 20 getpid 23 setuid getuid geteuid ptrace recvmsg sendmsg recvfrom accept "
    "getpeername getsockname access chflags fchflags sync kill crossarch_trap getppid 41 dup pipe "
    "getegid 46 sigaction getgid sigprocmask getlogin setlogin acct sigpending sigaltstack ioctl "
    "reboot revoke symlink readlink execve 60 umask chroot 65 msync vfork oslog_coproc_reg "
    "oslog_coproc 73 munmap mprotect madvise 78 mincore getgroups 80 setgroups getpgrp setpgid "
    "setitimer 85 swapon getitimer 89 getdtablesize dup2 92 fcntl select 95 fsync setpriority "
    "socket connect 100 getpriority 104 bind setsockopt listen 111 sigsuspend 116 gettimeofday "
    "getrusage getsockopt 120 readv writev settimeofday fchown fchmod 126 setreuid setregid "
    "rename 131 flock mkfifo sendto shutdown socketpair mkdir rmdir utimes futimes 140 adjtime "
    "142 gethostuuid 147 setsid 151 getpgid setprivexec pread pwrite nfssvc 157 statfs fstatfs "
    "unmount 161 getfh 165 quotactl 167 mount 169 csops csops_audittoken 173 waitid 177 "
    "kdebug_typefilter kdebug_trace_string kdebug_trace64 180 kdebug_trace setgid setegid seteuid "
    "sigreturn panic_with_data thread_selfcounts fdatasync stat fstat lstat pathconf fpathconf "
    "194 getrlimit setrlimit getdirentries mmap 199 lseek 200 truncate ftruncate sysctl mlock "
    "munlock undelete 216 open_dprotected_np fsgetpath_ext openat_dprotected_np 220 getattrlist "
    "setattrlist getdirentriesattr exchangedata 225 searchfs delete copyfile fgetattrlist "
    "fsetattrlist poll 234 getxattr fgetxattr setxattr fsetxattr removexattr fremovexattr 240 "
    "listxattr flistxattr fsctl initgroups posix_spawn ffsctl 248 fhopen 250 minherit semsys "
    "msgsys shmsys semctl semget semop 258 msgctl msgget 260 msgsnd msgrcv shmat shmctl shmdt "
    "shmget shm_open shm_unlink sem_open sem_close sem_unlink sem_wait sem_trywait sem_post "
    "sysctlbyname 277 open_extended umask_extended stat_extended 280 lstat_extended "
    "fstat_extended chmod_extended fchmod_extended access_extended settid gettid setsgroups "
    "getsgroups setwgroups getwgroups mkfifo_extended mkdir_extended identitysvc "
    "shared_region_check_np 296 vm_pressure_monitor psynch_rw_longrdlock psynch_rw_yieldwrlock "
    "psynch_rw_downgrade 300 psynch_rw_upgrade psynch_mutexwait psynch_mutexdrop psynch_cvbroad "
    "psynch_cvsignal psynch_cvwait psynch_rw_rdlock psynch_rw_wrlock psynch_rw_unlock "
    "psynch_rw_unlock2 getsid settid_with_pid psynch_cvclrprepost aio_fsync aio_return "
    "aio_suspend aio_cancel aio_error aio_read aio_write 320 lio_listio 322 iopolicysys "
    "process_policy mlockall munlockall 327 issetugid __pthread_kill __pthread_sigmask __sigwait "
    "__disable_threadsignal __pthread_markcancel __pthread_canceled __semwait_signal 336 "
    "proc_info sendfile stat64 fstat64 340 lstat64 stat64_extended lstat64_extended "
    "fstat64_extended getdirentries64 statfs64 fstatfs64 getfsstat64 __pthread_chdir "
    "__pthread_fchdir audit auditon 353 getauid setauid 357 getaudit_addr setaudit_addr auditctl "
    "360 bsdthread_create bsdthread_terminate kqueue kevent lchown 366 bsdthread_register "
    "workq_open workq_kernreturn kevent64 372 thread_selfid ledger kevent_qos kevent_id 380 "
    "__mac_execve __mac_syscall __mac_get_file __mac_set_file __mac_get_link __mac_set_link "
    "__mac_get_proc __mac_set_proc __mac_get_fd __mac_set_fd __mac_get_pid 394 pselect "
    "pselect_nocancel read_nocancel write_nocancel open_nocancel close_nocancel 400 "
    "wait4_nocancel recvmsg_nocancel sendmsg_nocancel recvfrom_nocancel accept_nocancel "
    "msync_nocancel fcntl_nocancel select_nocancel fsync_nocancel connect_nocancel "
    "sigsuspend_nocancel readv_nocancel writev_nocancel sendto_nocancel pread_nocancel "
    "pwrite_nocancel waitid_nocancel poll_nocancel msgsnd_nocancel msgrcv_nocancel 420 "
    "sem_wait_nocancel aio_suspend_nocancel __sigwait_nocancel __semwait_signal_nocancel "
    "__mac_mount __mac_get_mount __mac_getfsstat fsgetpath audit_session_self audit_session_join "
    "fileport_makeport fileport_makefd audit_session_port pid_suspend pid_resume pid_hibernate "
    "pid_shutdown_sockets 439 kas_info 440 memorystatus_control guarded_open_np guarded_close_np "
    "guarded_kqueue_np change_fdguard_np usrctl proc_rlimit_control connectx disconnectx peeloff "
    "socket_delegate telemetry proc_uuid_policy memorystatus_get_level system_override vfs_purge "
    "sfi_ctl sfi_pidctl coalition coalition_info 460 necp_match_policy getattrlistbulk "
    "clonefileat openat openat_nocancel renameat faccessat fchmodat fchownat fstatat fstatat64 "
    "linkat unlinkat readlinkat symlinkat mkdirat getattrlistat proc_trace_log bsdthread_ctl "
    "openbyid_np 480 recvmsg_x sendmsg_x thread_selfusage csrctl guarded_open_dprotected_np "
    "guarded_write_np guarded_pwrite_np guarded_writev_np renameatx_np mremap_encrypted "
    "netagent_trigger stack_snapshot_with_config microstackshot grab_pgo_data persona 496 "
    "mach_eventlink_signal mach_eventlink_wait_until mach_eventlink_signal_wait_until "
    "work_interval_ctl 500 getentropy necp_open necp_client_action __nexus_open __nexus_register "
    "__nexus_deregister __nexus_create __nexus_destroy __nexus_get_opt __nexus_set_opt "
    "__channel_open __channel_get_info __channel_sync __channel_get_opt __channel_set_opt "
    "ulock_wait ulock_wake fclonefileat fs_snapshot 520 terminate_with_payload abort_with_payload "
    "necp_session_open necp_session_action setattrlistat net_qos_guideline fmount ntp_adjtime "
    "ntp_gettime os_fault_with_payload kqueue_workloop_ctl __mach_bridge_remote_time "
    "coalition_ledger log_data memorystatus_available_memory objc_bp_assist_cfg_np "
    "shared_region_map_and_slide_2_np pivot_root task_inspect_for_pid task_read_for_pid 540 "
    "preadv pwritev preadv_nocancel pwritev_nocancel ulock_wait2 proc_info_extended_id "
    "tracker_action debug_syscall_reject debug_syscall_reject_config graftdmg map_with_linking_np "
    "freadlink record_system_event mkfifoat mknodat ungraftdmg coalition_policy_set "
    "coalition_policy_get ";

constexpr std::string_view kMachTrapNames =
    "10 mach_vm_allocate_trap mach_vm_purgable_control_trap mach_vm_deallocate_trap "
    "task_dyld_process_info_notify_get_trap mach_vm_protect_trap mach_vm_map_trap "
    "mach_port_allocate_trap 18 mach_port_deallocate_trap mach_port_mod_refs_trap 20 "
    "mach_port_move_member_trap mach_port_insert_right_trap mach_port_insert_member_trap "
    "mach_port_extract_member_trap mach_port_construct_trap mach_port_destruct_trap "
    "mach_reply_port thread_self_trap task_self_trap host_self_trap 31 mach_msg_trap "
    "mach_msg_overwrite_trap semaphore_signal_trap semaphore_signal_all_trap "
    "semaphore_signal_thread_trap semaphore_wait_trap semaphore_wait_signal_trap "
    "semaphore_timedwait_trap semaphore_timedwait_signal_trap 40 mach_port_get_attributes_trap "
    "mach_port_guard_trap mach_port_unguard_trap mach_generate_activity_id task_name_for_pid "
    "task_for_pid pid_for_task mach_msg2_trap macx_swapon macx_swapoff "
    "thread_get_special_reply_port macx_triggers macx_backing_store_suspend "
    "macx_backing_store_recovery 58 pfz_exit swtch_pri 60 swtch thread_switch clock_sleep_trap 70 "
    "host_create_mach_voucher_trap 72 mach_voucher_extract_attr_recipe_trap 76 "
    "mach_port_type_trap mach_port_request_notification_trap 88 _exclaves_ctl_trap "
    "mach_timebase_info_trap mach_wait_until_trap mk_timer_create_trap mk_timer_destroy_trap "
    "mk_timer_arm_trap mk_timer_cancel_trap mk_timer_arm_leeway_trap debug_control_port_for_pid "
    "100 iokit_user_client_trap ";

std::string nameIn(std::string_view list, std::uint32_t number, std::string_view otherwise) {
    std::uint64_t next = 0;
    for (const std::string_view word : splitWords(list)) {
        if (const std::optional<std::uint64_t> jump = parseUnsigned(word)) {
            next = *jump;
        } else if (next++ == number) {
            return std::string(word);
        }
    }
    return fmt::format("{} {}", otherwise, number);
}

} // namespace

std::string systemCallName(std::uint32_t number) {
    return nameIn(kSystemCallNames, number, "syscall");
}

std::string machTrapName(std::uint32_t number) {
    return nameIn(kMachTrapNames, number, "trap");
}

} // namespace corelane::kdebug
