#include "core/analysis/threads/call_kinds.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace corelane {
namespace {

struct Family {
    CallKind kind;
    std::string_view names;
};

constexpr std::array kFamilies{
    Family{CallKind::Transfer, "read write readv writev guarded_write_np guarded_writev_np"},
    Family{CallKind::FileTransfer,
           "pread pwrite preadv pwritev pread64 pwrite64 guarded_pwrite_np"},
    Family{CallKind::SocketTransfer, "recvmsg sendmsg recvfrom sendto"},
    Family{CallKind::OpenFile, "open openat open_extended open_dprotected_np openat_dprotected_np "
                               "guarded_open_np guarded_open_dprotected_np openbyid_np"},
    Family{CallKind::OpenSocket, "socket"},
    Family{CallKind::Accept, "accept accept4"},
    Family{CallKind::Close, "close guarded_close_np"},
    Family{CallKind::File,
           "fsync fdatasync msync sync stat lstat fstat stat64 lstat64 fstat64 fstatat fstatat64 "
           "statfs statfs64 access faccessat readlink readlinkat getattrlist getattrlistat "
           "getattrlistbulk setattrlist getdirentries getdirentries64 getxattr setxattr listxattr "
           "mkdir mkdirat rmdir unlink unlinkat rename renameat renameatx_np link linkat symlink "
           "chmod chown truncate ftruncate clonefileat copyfile fsgetpath"},
    Family{CallKind::Socket, "connect connectx sendfile recvmsg_x sendmsg_x"},
    Family{CallKind::Lock, "psynch_mutexwait psynch_rw_rdlock psynch_rw_wrlock flock"},
    Family{CallKind::Semaphore, "sem_wait semop semaphore_wait semaphore_wait_signal "
                                "semaphore_timedwait semaphore_timedwait_signal futex"},
    Family{CallKind::ConditionVariable, "psynch_cvwait"},
    Family{CallKind::UserLock, "ulock_wait ulock_wait2"},
    Family{CallKind::Sleep, "semwait_signal sigsuspend sigwait wait4 waitid clock_sleep "
                            "mach_wait_until nanosleep clock_nanosleep"},
    Family{CallKind::Select, "select pselect"},
    Family{CallKind::Poll, "poll"},
    Family{CallKind::AwaitWork,
           "workq_kernreturn kevent kevent64 kevent_qos kevent_id epoll_wait epoll_pwait"},
    Family{CallKind::Message, "mach_msg mach_msg_overwrite mach_msg2"},
};

std::string_view plainName(std::string_view name) {
    for (const std::string_view prefix : {"sys_", "__"}) {
        name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
    }
    for (const std::string_view suffix : {"_nocancel", "_trap"}) {
        name.remove_suffix(name.ends_with(suffix) ? suffix.size() : 0);
    }
    return name;
}

} // namespace

CallKind kindOfCall(std::string_view name) {
    for (const Family& family : kFamilies) {
        const std::vector<std::string_view> names = splitWords(family.names);
        if (std::find(names.begin(), names.end(), plainName(name)) != names.end()) {
            return family.kind;
        }
    }
    return CallKind::Other;
}

} // namespace corelane
