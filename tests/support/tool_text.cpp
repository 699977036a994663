#include "tests/support/tool_text.h"

namespace corelane::test {
namespace {

constexpr std::string_view kDtrace = R"(dtrace: description 'made:up ' matched 1 probe
CPU     ID                    FUNCTION:NAME
  0      2                             :END

                3

              libkernel.dylib`wake+0xa
              My App`Timer::fire(int, bool)+0x3c
              My App`start+0x1
               20

              kernel`made_up_call+0x10

              0x1000
              My App`start+0x1
              100
)";

constexpr std::string_view kHotkernel = R"(Sampling... Hit Ctrl-C to end.
FUNCTION                                                COUNT   PCNT
disk,v2`spin_up                                             1  10.0%
unix`rest                                                   9  90.0%
)";

constexpr std::string_view kDtruss = R"(PID/THRD  ELAPSD    CPU SYSCALL(args) = return
 500/0x1a:      40     20 open("a = b\0", 0x0, 0x0)		 = -1 Err#2
 500/0x1a:      60     30 open("c\0", 0x0, 0x0)		 = 3 0
)";

constexpr std::string_view kPowermetrics = R"(Machine model: MadeUp1,1

*** Sampled system activity (Thu Jan  1 10:00:02 2026 +0100) (2000.00ms elapsed) ***

*** Running tasks ***

Name                               ID     CPU ms/s  User%  Deadlines (<2 ms, 2-5 ms)  Wakeups (Intr, Pkg idle)  QoS (L/T)  Energy Impact
com.example.group                  7      300.00                                      410.00  21.00                        33.00
  My App 2                         500    250.00    90.00  1.00    2.00               400.00  20.00             -1/-1      30.00
  Helper                           501    50.00     80.00  0.00    0.00               10.00   1.00               5/ 0      3.00
ALL_TASKS                          -2     300.00    85.00  1.00    2.00               410.00  21.00             -1/-1      33.00

**** Processor usage ****

E-Cluster HW active frequency: 1000 MHz
E-Cluster HW active residency:  50.00% (600 MHz: .50% 1000 MHz:  49%)
CPU 0 frequency: 1000 MHz
P0-Cluster HW active frequency: 3000 MHz
CPU 1 frequency: 3000 MHz
GPU Power: 7 mW
GPU Power: 7 mW

**** Thermal pressure ****

Current pressure level: Nominal

*** Sampled system activity (Thu Jan  1 10:00:03 2026 +0100) (1000.00ms elapsed) ***

*** Running tasks ***

Name                               ID     CPU ms/s  User%  Deadlines (<2 ms, 2-5 ms)  Wakeups (Intr, Pkg idle)
My App 2                           500    100.00    90.00  1.00    2.00               700.00  20.00

**** Thermal pressure ****

Current pressure level: Heavy
)";

constexpr std::string_view kSample = R"(Analysis of sampling App (pid 500) every 1 millisecond
Call graph:
    10 Thread_7   DispatchQueue_1: com.apple.main-thread  (serial)
    + 10 main  (in App) + 4  [0x1010]  main.c:3
    +   6 work(int)  (in App) + 8,12,...  [0x1020,0x1024,...]
    +   ! 2 ???  (in App)  load address 0x1000 + 0x30  [0x1030]
    +   4 work(int)  (in App) + 16  [0x1028]
    10 Thread_8: worker
      10 wait  (in libsystem.dylib) + 8  [0x9000]

Total number in stack (recursive counted multiple, when >=5):
        10       main  (in App) + 4  [0x1010]

Binary Images:
       0x1000 -        0x1fff +App (0) <00000000-0000-0000-0000-000000000001> /Applications/App
)";

constexpr std::string_view kSpindump = R"(Date/Time:        2026-01-01 10:00:00.000 +0100
Duration:         4.00s
Steps:            4 (1000ms sampling interval)

Timeline format: stacks are sorted chronologically

Process:          App (Beta) [500] [unique pid 9]
CPU Time:         1.250s (1M cycles)

  Thread 0x7    Thread name "worker"    4 samples (1-4)    priority 4-31 (base 31)
  <process unclamped, jetsam priority 30 (requested 180, assertion 0), IO tier 0>
  4  main + 4 (main.c:3,1 in App (Beta) + 16) [0x1010] 1-4
    1  work + 8 (App (Beta) + 32) [0x1020] (running) 1
  <process suppressed, timers tier 5 (throttled)>
    2  wait + 8 (libsystem.dylib + 8) [0x9008] 3-4
     *2  ??? (kernel.release.t0000 + 16) [0xfffffe0000000010] 3-4

Process:          daemon [501] (suspended)

  Thread 0x8    4 samples (1-4)    priority 4 (base 4)
  <process darwinbg>
  4  <truncated backtrace> 1-4
    4  idle + 8 (daemon + 8) [0x2008] (runnable) 1-4

Kextstat:
Process:          not a process
)";

constexpr std::string_view kResourceReport = R"text(Date/Time:        2026-03-02 10:00:00.000 +0000
Data Source:      Microstackshots

Command:          Kettle
PID:              410

Event:            wakeups
Wakeups:          45001 wakeups over the last 147 seconds (306 wakeups per second average), exceeding limit of 150 wakeups per second over 300 seconds
Steps:            10

Heaviest stack for the target process:
  10  main + 40 (Kettle + 4136) [0x100001028]

Powerstats for:   Kettle [410]
Num samples:      10 (100%)
  10  main + 40 (Kettle + 4136) [0x100001028]
    8   poll_lid + 12 (Kettle + 8204) [0x10000200c]
    2   redraw + 20 (Kettle + 12308) [0x100003014]
      2   <Kernel mode>
)text";

constexpr std::string_view kMetricKit = R"({"cpuExceptionDiagnostics": [{
"callStackTree": {"callStacks": [{"callStackRootFrames": [
{"binaryName": "Kettle", "offsetIntoBinaryTextSegment": 4136, "address": 4294971432, "sampleCount": 10, "subFrames": [
{"binaryName": "Kettle", "offsetIntoBinaryTextSegment": 8204, "address": 4294975500, "sampleCount": 8}]}]}]},
"diagnosticMetaData": {"totalCPUTime": "90 sec", "totalSampledTime": "100 sec"}}]}
)";

constexpr std::string_view kTaskinfo = R"(process: "Kettle" [410] [unique ID: 410]
requested policy
	req suppression (App Nap) behaviors: active timer-throttling
effective policy
	eff darwin BG: NO
	eff other: suppression-active (App Nap)
)";

constexpr std::string_view kThreadList =
    R"(USER   PID   TT   %CPU STAT PRI     STIME     UTIME COMMAND
demo   410   ??    0.1 S     4T   0:00.20   0:00.60 /Applications/My Kettle.app/Contents/MacOS/My Kettle -x
       410         2.0 S     4T   0:00.70   0:01.10
demo   411   ??    0.0 S     4T   0:00.00   0:00.00 /usr/bin/stove --on /dev/gas
       411         0.0 R    31T   0:00.00   0:00.00
)";

constexpr std::string_view kHangReport = R"text(Date/Time:        2026-03-02 10:00:00.000 +0000
End time:         2026-03-02 10:00:40.000 +0000
OS Version:       macOS 15.3 (Build 24D60)
Architecture:     arm64e
Report Version:   53
Incident Identifier: 00000000-0000-0000-0000-000000000001

Data Source:      Stackshots

Command:          Kettle
Path:             /Applications/Kettle.app/Contents/MacOS/Kettle
Identifier:       example.kettle
Version:          1.0 (1)
PID:              410

Event:            hang
Duration:         40.00s
Duration Sampled: 1.10s (process was unresponsive for 39 seconds before sampling)
Steps:            11 (100ms sampling interval)

Hardware model:   Mac14,2
Active cpus:      8

--------------------------------------------------
Timeline format: stacks are sorted chronologically
Use -i and -heavy to re-report with count sorting
--------------------------------------------------


Heaviest stack for the main thread of the target process:
  11  main + 40 (Kettle + 4136) [0x100001028]
  11  open_book + 12 (Kettle + 8204) [0x10000200c]
  11  __psynch_mutexwait + 8 (libsystem_kernel.dylib + 15292) [0x180003bbc]
 *11  psynch_mtxcontinue + 0 (com.apple.kec.pthread + 9000) [0xfffffe000b002328]


Process:          Kettle [410]
UUID:             11111111-2222-3333-4444-555555555555
Path:             /Applications/Kettle.app/Contents/MacOS/Kettle
Architecture:     arm64
Num samples:      11 (1-11)
CPU Time:         1.000s
Note:             Unresponsive for 39 seconds before sampling

  Thread 0x1001    DispatchQueue "com.apple.main-thread"(1)    11 samples (1-11)    priority 47 (base 47)
  <process frontmost, thread QoS user interactive (requested user interactive), IO tier 0>
  11  main + 40 (Kettle + 4136) [0x100001028] 1-11
    11  open_book + 12 (Kettle + 8204) [0x10000200c] 1-11
      11  __psynch_mutexwait + 8 (libsystem_kernel.dylib + 15292) [0x180003bbc] 1-11
       *11  psynch_mtxcontinue + 0 (com.apple.kec.pthread + 9000) [0xfffffe000b002328] (blocked by turnstile waiting for Kettle [410] thread 0x1002) 1-11

  Thread 0x1002    Thread name "indexer"    11 samples (1-11)    priority 47 (base 31)    cpu time 1.000s
  <process frontmost, thread QoS default (requested default), IO tier 0>
  11  thread_start + 8 (libsystem_pthread.dylib + 7420) [0x180101cfc] 1-11
    11  parse_recipes + 20 (Kettle + 12308) [0x100003014] (running) 1-11

  Binary Images:
           0x100000000 -        0x1000fffff  example.kettle 1.0 (1)  <11111111-2222-3333-4444-555555555555>  /Applications/Kettle.app/Contents/MacOS/Kettle

Process:          launchd [1]
CPU Time:         0.010s

  Thread 0x2001    11 samples (1-11)    priority 37 (base 37)
  11  start + 8 (dyld + 16) [0x180000010] 1-11
    11  sigsuspend + 8 (libsystem_kernel.dylib + 64) [0x180000040] 1-11

  Binary Images:
           0x180000000 -        0x1800fffff  dyld (1)  <11111111-2222-3333-4444-666666666666>  /usr/lib/dyld

Model: MadeUp1,1, 8 processors

IO Size Histogram:
     Begin       End    Frequency          CDF
       0KB       4KB          208          208
)text";

constexpr std::string_view kKtraceText =
    R"(abstime       delta(us)(duration)  debug-id  arg1  arg2  arg3  arg4  thread-id  cpu  process-name(pid)
1000000000       0.0               40c000d   0     0     0     0     1001       2(AP) Kettle(410)
1000024000    1000.0(1000.0)       40c000e   0     0     0     0     1001       2(AP) Kettle(410)
1000048000    1000.0               40c0011   0     0     0     0     1001       2(AP) Kettle(410)
1000072000    1000.0(1000.0)       40c0012   0     0     0     0     1001       2(AP) Kettle(410)
)";

constexpr std::string_view kDeepCopy = "Weight\tSelf Weight\t\tSymbol Name\n"
                                       "1.50 s  100.0%\t0 s\t \tmain\n"
                                       "1.00 s   66.6%\t1.00 s\t \t work()\n"
                                       "500.00 ms   33.3%\t499.50 ms\t \t rest\n";

constexpr std::string_view kPerf =
    "my app 10/11 [000] 5.000000: 1000000 cpu-clock:ppp:\n"
    "\t1010 std::function<void (int)>::operator()(int) const+0x4 (/opt/my app (deleted))\n"
    "\t1000 main+0x10 (/opt/app)\n"
    "\n"
    "my app 10/11 [000] 5.001000: 500 instructions:\n"
    "\t1000 main+0x10 (/opt/app)\n"
    "\n"
    "my app 10/11 [001] 5.002000: 2000000 cpu-clock:ppp:\n"
    "\tffffffff81000000 do_work+0x1 ([kernel.kallsyms])\n"
    "\t1000 main+0x10 (/opt/app)\n";

constexpr std::string_view kBcc =
    R"(Tracing off-CPU time (us) of all threads by user + kernel stack for 1 secs.

    schedule
    --
    read
    -                my app (500)
        2000000000

    schedule
    sleeper
        7
)";

constexpr std::string_view kBpftrace = R"(Attaching 2 probes...

@lat:
[16, 32)               7 |@@@@@@@   |

@[
    do_work+12
    entry+1
,
    0x1000
, my app]: 5
@[, , idle]: 2
)";

constexpr std::string_view kSyscount = R"(Tracing syscalls, printing top 10... Ctrl+C to quit.
[10:00:00]
SYSCALL                   COUNT        TIME (us)
read                          3           10.500
[unknown: 999]                1            1.000

[10:00:01]
SYSCALL                   COUNT        TIME (us)
read                          2            4.500
)";

constexpr std::string_view kExecsnoop = R"(TIME(s) PCOMM            PID    PPID   RET ARGS
0.500   my shell         20     1        0 /bin/sh -c  true
1.250   gone             21     20      -2
)";

constexpr std::string_view kStrace =
    R"text(1767258000.000000 execve("/opt/app", ["app"], 0x1 /* 1 var */) = 0 <0.000100>
1767258000.001000 clone(flags=CLONE_VM|CLONE_THREADstrace: Process 11 attached
) = 11 <0.000200>
[pid    11] 1767258000.002000 read(3,  <unfinished ...>
[pid    10] 1767258000.003000 open("a) = 1 <2>", O_RDONLY) = -1 ENOENT (No such file or directory) <0.000010>
 > /lib/libc.so.6(open+0x10) [0x10]
 > /opt/app(main+0x20) [0x20]
[pid    11] 1767258000.500000 <... read resumed>"x", 1) = 1 <0.498000>
[pid    11] 1767258000.600000 +++ exited with 0 +++
1767258000.700000 exit_group(0)         = ?
)text";

constexpr std::string_view kStraceSummary =
    R"(% time     seconds  usecs/call     calls    errors syscall
------ ----------- ----------- --------- --------- ----------------
 75.00    0.003000        1000         3           read
 25.00    0.001000         500         2         1 open
------ ----------- ----------- --------- --------- ----------------
100.00    0.004000         800         5         1 total
)";

constexpr std::string_view kOtlp = R"({"resourceSpans": [{
  "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "shop"}}]},
  "scopeSpans": [{"spans": [
    {"spanId": "02", "parentSpanId": "01", "name": "query", "status": {"code": 2},
     "startTimeUnixNano": "1767258000200000001", "endTimeUnixNano": "1767258000300000000"},
    {"spanId": "01", "parentSpanId": "", "name": "GET /cart",
     "attributes": [{"key": "user", "value": {"intValue": 7}}],
     "startTimeUnixNano": "1767258000100000000", "endTimeUnixNano": "1767258000400000000"}]}]}]}
)";

std::string powermetricsPlist() {
    const std::string document = R"(<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
<key>elapsed_ns</key><integer>1000000000</integer>
<key>timestamp</key><date>2026-01-01T09:00:01Z</date>
<key>tasks</key><array><dict><key>pid</key><integer>500</integer><key>name</key><string>A &amp; B</string>
<key>cputime_ms_per_s</key><real>250</real><key>intr_wakeups_per_s</key><real>1e+03</real></dict></array>
<key>gpu</key><dict><key>freq_hz</key><real>400</real><key>idle_ratio</key><real>0.75</real></dict>
</dict>
</plist>
)";
    return document + '\0' + document;
}

} // namespace

const std::map<std::string, std::string>& madeUpToolTexts() {
    static const std::map<std::string, std::string> kTexts{
        {"dtrace", std::string(kDtrace)},
        {"hotkernel", std::string(kHotkernel)},
        {"dtruss", std::string(kDtruss)},
        {"powermetrics", std::string(kPowermetrics)},
        {"powermetrics plist", powermetricsPlist()},
        {"sample", std::string(kSample)},
        {"spindump", std::string(kSpindump)},
        {"resource-report", std::string(kResourceReport)},
        {"metrickit", std::string(kMetricKit)},
        {"taskinfo", std::string(kTaskinfo)},
        {"ps", std::string(kThreadList)},
        {"deep-copy", std::string(kDeepCopy)},
        {"perf-script", std::string(kPerf)},
        {"bcc", std::string(kBcc)},
        {"bpftrace", std::string(kBpftrace)},
        {"syscount", std::string(kSyscount)},
        {"execsnoop", std::string(kExecsnoop)},
        {"strace", std::string(kStrace)},
        {"strace-summary", std::string(kStraceSummary)},
        {"otlp", std::string(kOtlp)},
        {"folded", "main;do work 2\nmain;rest 10\nmain;do work 3\n"}};
    return kTexts;
}

std::string madeUpHangReport() {
    return std::string(kHangReport);
}

std::string madeUpKtraceText() {
    return std::string(kKtraceText);
}

} // namespace corelane::test
