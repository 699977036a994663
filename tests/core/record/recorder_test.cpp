#include "core/load/record_and_load.h"
#include "core/record/child_process.h"
#include "core/record/host.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/stand_ins.h"
#include "tests/support/tool_text.h"

#include <QScopeGuard>

#include <unistd.h>

using namespace corelane;
using namespace corelane::test;

/// The recorders of a Mac are played by scripts, which print and do what those are reported to.
class RecorderTest : public QObject {
    Q_OBJECT

    static inline const std::string kReady = "echo 'Ctrl-C to stop the recording'\n";
    static inline const std::string kSave = "echo 'Saving output file...'\n"
                                            "cp -R \"$here/made-up.trace\" \"$out\"\n"
                                            "echo \"Output file saved as: $out\"\n";
    static inline const std::string kForEver = "while :; do sleep 0.05; done\n";

    struct Mac : StandIns {
        record::Host host{.hasXcode = true};
        record::Request request{.pid = getpid(), .duration = 1s, .output = path() / "out.trace"};
        record::Limits limits{.toEnd = 100ms};
        record::Control control;
        Progress progress;
        std::function<void(std::string_view)> echo;

        explicit Mac(const std::string& xctrace = "exit 1") {
            writeFolder(*this, "made-up.trace", usualBundle());
            addXcode(xctrace);
        }

        Recorded record() {
            control.stage = record::Stage::Starting;
            return recordAndLoad(planHere(request, host), {control, progress, echo, limits});
        }

        QString failure() {
            try {
                record();
            } catch (const std::exception& error) {
                return error.what();
            }
            return "no error";
        }

        void stopOn(const std::string& words) {
            echo = [this, words](std::string_view text) {
                control.isStopWanted = control.isStopWanted || qt(text).contains(qt(words));
            };
        }

        bool has(const std::string& name) const { return std::filesystem::exists(path() / name); }
    };

    static QString notesOf(const Recorded& recorded) {
        QString text;
        for (const Note& note : recorded.notes.all()) {
            text += qt(note.text()) + '\n';
        }
        return text;
    }

private Q_SLOTS:
    void aBundleThatOpensIsASuccessWhateverTheStatus() {
        Mac mac(kReady + "echo 'Target app exited'\n" + kSave + "exit 54");
        mac.request = {.command = {"true", "a b", "$(c)"}, .output = mac.path() / "out"};
        const Recorded recorded = mac.record();
        QCOMPARE(recorded.trace->samples.size(), 3U);
        QCOMPARE(recorded.file, mac.path() / "out.trace");
        QCOMPARE(notesOf(recorded), "");
        VERIFY_CONTAINS(mac.callsOf("xcrun"), "/true][a b][$(c)]\n");
    }

    void aSavedFileTakesThePlaceOfTheBundle() {
        Mac mac(kReady + kSave);
        mac.request.output = mac.path() / "out.corelane";
        QCOMPARE(load({mac.record().file})->samples.size(), 3U);
        QVERIFY(mac.has("out.corelane") && !mac.has("out.corelane.trace"));
    }

    void aTraceThatKeptOnlyItsEndIsSaidToThoughTheStatusIsZero() {
        Mac mac(kReady + kSave);
        mac.request.duration = 40s;
        const QString notes = notesOf(mac.record());
        VERIFY_CONTAINS(notes, "covers only");
        VERIFY_CONTAINS(notes, "of 40.0 s. System Trace can lose all but its end");
    }

    void stopSendsOneInterruptAndWaitsForASlowSave() {
        Mac mac("trap 'echo x >>\"$here/signals\"; stop=1' INT\n" + kReady +
                "while [ -z \"$stop\" ]; do sleep 0.05; done\n"
                "echo 'Stopping recording. Saving output file...'; sleep 2\n" +
                kSave);
        mac.request.duration = 600s;
        mac.limits.toStop = 1s;
        mac.stopOn("Ctrl-C");
        QCOMPARE(notesOf(mac.record()), "");
        QCOMPARE(std::filesystem::file_size(mac.path() / "signals"), 2U);
    }

    void eachFailureHasItsRemedy_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("remedy");
        QTest::newRow("busy") << qt(kReady + "echo '[Error] could not lock kperf' >&2; exit 2")
                              << "Another recording is under way";
        QTest::newRow("refused") << "echo 'Operation not permitted' >&2; exit 2"
                                 << "get-task-allow";
        QTest::newRow("full") << qt(kReady + "echo 'No space left on device'") << "Make room";
        QTest::newRow("unknown") << "echo 'Odd words'"
                                 << "xctrace said:\n  Odd words";
        QTest::newRow("cut off")
            << R"(mkdir -p "$out/Trace1.run"; echo a >"$out/Trace1.run/a"; kill -9 $$)"
            << "What was recorded is kept";
    }

    void eachFailureHasItsRemedy() {
        QFETCH(QString, script);
        QFETCH(QString, remedy);
        Mac mac(script.toStdString());
        VERIFY_CONTAINS(mac.failure(), remedy);
        QCOMPARE(mac.has("out.trace"), remedy.contains("kept"));
    }

    void anErrorIsReportedThoughTheBundleOpens() {
        Mac mac(kReady + kSave + "echo 'Run issues were detected'; echo '* [Error] No data'");
        VERIFY_CONTAINS(notesOf(mac.record()), "xctrace said:\n  * [Error] No data\n");
    }

    void aRecorderThatHangsIsEndedAndNothingElseIs() {
        const record::ChildProcess target({"sleep", "600"});
        Mac mac("trap '' INT\n" + kForEver);
        mac.request.pid = target.pid();
        mac.limits.toStart = 100ms;
        VERIFY_CONTAINS(mac.failure(), "did not begin to record");

        mac.addXcode("trap '' INT\n" + kReady +
                     "cp -R \"$here/made-up.trace\" \"$out\"; echo 'Stopping recording'\n" +
                     kForEver);
        mac.limits = {.toStop = 100ms, .toEnd = 100ms};
        VERIFY_CONTAINS(notesOf(mac.record()), "xctrace did not stop, and was ended");
        QVERIFY(!target.status());
    }

    void aProcessThatExitsIsSaidTo() {
        Mac mac(kReady + "echo 'Target app exited'\n" + kSave);
        VERIFY_CONTAINS(notesOf(mac.record()), "The process exited after");
    }

    void abandoningEndsTheRecorder() {
        Mac mac("echo $$\n" + kForEver);
        pid_t recorder = 0;
        mac.echo = [&](std::string_view text) {
            recorder = qt(text).toInt();
            mac.progress.cancel();
        };
        QCOMPARE(mac.failure(), "cancelled");
        QVERIFY(recorder > 0 && !record::isRunning(recorder));
    }

    void nothingStartsThatCouldNotSucceedOrWouldOverwrite() {
        Mac mac(kReady + kSave);
        const record::Request usual = mac.request;
        mac.request.output = mac.write("mine.corelane", "mine");
        VERIFY_CONTAINS(mac.failure(), "mine.corelane: it exists");
        mac.request.output = mac.path() / "made-up";
        VERIFY_CONTAINS(mac.failure(), "made-up.trace: it exists");
        mac.request.output = mac.path() / "nowhere/a.trace";
        VERIFY_CONTAINS(mac.failure(), "it cannot be written");
        mac.request = {.command = {"./no-such-program"}, .output = usual.output};
        VERIFY_CONTAINS(mac.failure(), "./no-such-program: there is no such program");
        mac.request = {.pid = std::numeric_limits<pid_t>::max(), .output = usual.output};
        VERIFY_CONTAINS(mac.failure(), "No process has the pid");
        mac.request = usual;
        mac.limits.reserve = std::numeric_limits<std::uintmax_t>::max();
        VERIFY_CONTAINS(mac.failure(), "its disk is nearly full");
        QCOMPARE(mac.callsOf("xcrun"), "");
    }

    void aMissingToolIsNamed() {
        Mac mac;
        qputenv("PATH", QByteArray::fromStdString(mac.path().string()));
        mac.host = {};
        VERIFY_CONTAINS(mac.failure(), "sample is not on the PATH");
        mac.host = {record::System::Linux};
        VERIFY_CONTAINS(mac.failure(), "linux-perf");
    }

    void rootIsAskedForAndNeverTaken() {
        Mac mac;
        mac.write("capture", demo::captureVersion3(madeUpEvents()));
        mac.add("ktrace", R"(cp "$here/capture" "$out")");
        mac.add("sudo", "");
        mac.request.question = record::Question::Nap;
        VERIFY_CONTAINS(mac.failure(), "only root");
        VERIFY_CONTAINS(mac.failure(), "\nsudo ktrace dump -T 1 ");
        QCOMPARE(mac.callsOf("ktrace") + mac.callsOf("sudo"), "");
        mac.host.isRoot = true;
        QVERIFY(mac.record().trace->hasThreadStates());
    }

    void aRefusalGivesTheSudoCommand() {
        Mac mac;
        mac.add("sample", "echo 'Operation not permitted' >&2; exit 255");
        mac.host = {};
        VERIFY_CONTAINS(mac.failure(), QString("\nsudo sample %1 1 ").arg(getpid()));
        mac.add("perf", R"(: >"$out"; echo 'perf_event_paranoid setting is 3' >&2; exit 255)");
        mac.host = {record::System::Linux};
        VERIFY_CONTAINS(mac.failure(), "\nsudo perf record");
        VERIFY_CONTAINS(mac.failure(), "raw_syscalls"); // The first try left nothing in the way.
    }

    void aProgramIsStartedForARecorderThatCannotAndEndsWithIt() {
        for (const std::string tool : {"sample", "spindump"}) {
            Mac mac;
            mac.write("text", madeUpText(tool));
            mac.add(tool, R"(kill -0 "$1" && cp "$here/text" "$out")");
            mac.host = {.isRoot = tool == "spindump"};
            mac.request = {.command = {"sleep", "600"}, .output = mac.path() / "out.txt"};
            QVERIFY(!mac.record().trace->samples.empty());
            const pid_t program = mac.callsOf(tool).section(']', 0, 0).mid(1).toInt();
            QVERIFY(program > 0 && !record::isRunning(program));
        }
    }

    void theScratchFileOfThisRecordingIsNamed() {
        Mac mac(": >\"$TMPDIR/instrumentsNew.ktrace\"\n" + kReady + kSave);
        mac.write("instrumentsOld.ktrace", "");
        const auto restore = qScopeGuard([before = qgetenv("TMPDIR")] {
            before.isEmpty() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", before);
        });
        qputenv("TMPDIR", QByteArray::fromStdString(mac.path().string()));
        const QString notes = notesOf(mac.record());
        QVERIFY2(notes.contains("instrumentsNew") && !notes.contains("Old"), qPrintable(notes));
    }
};

CORELANE_TEST(RecorderTest);
#include "recorder_test.moc"
