#include "tests/support/made_up.h"
#include "tests/support/program.h"

#include <QJsonArray>

using namespace corelane;
using namespace corelane::test;

namespace {

ProgramResult cli(const QStringList& arguments, const std::string& input = {}) {
    return runProgram("corelane-cli", arguments, QByteArray::fromStdString(input));
}

std::string twoThreads() {
    return exportOf(
        timeProfile({{1ms, stack({"a", "main"})},
                     {2ms, stack({"a", "main"})},
                     {3ms, stack({"b\x1B[2J"}), appThread(0x2b, "helper", 600, "Other"), core(0)},
                     {4ms, stack({"wait"}), appThread(1, "Main Thread"), {}, "Blocked"}}));
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    Folder demo_;

    QString demo() const { return qt(demo_.path().string()); }

private Q_SLOTS:
    void initTestCase() { QCOMPARE(cli({"demo", "-o", demo()}).status, 0); }

    void aCheckThatPassesSaysWhatItLeftOut() {
        const Folder folder;
        const QString file =
            qt(folder
                   .write("naps.xml", exportOf(activityMonitor(
                                          {{{0s, 1s}, true, 0s, 77}, {{0s, 1s}, false, 0s, 78}})))
                   .string());
        const ProgramResult passed = cli({"diagnose", file, "--fail-on", "app-nap,hang", "--json"});
        QCOMPARE(passed.status, 0);
        VERIFY_CONTAINS(passed.err, "app-nap passed only because it leaves out 1 minor finding");
        VERIFY_CONTAINS(passed.err, "hang passed, but this recording cannot rule it out");
        QCOMPARE(cli({"diagnose", file, "--fail-on", "app-nap", "--all"}).status, 3);

        const ProgramResult awake =
            cli({"diagnose", file, "--fail-on", "app-nap", "--pid", "78", "--json"});
        QVERIFY(!awake.err.contains("--fail-on"));
        const QJsonObject json = awake.json();
        QCOMPARE(json["checked_pid"], 78);
        QCOMPARE(json["checked"][0]["kind"], "app-nap");
        QCOMPARE(json["not_checked"].toArray().size(), 19);
        QCOMPARE(json["not_applicable"], QJsonArray());
    }

    void diagnosesTheDemo() {
        const ProgramResult result = cli({"diagnose", demo(), "--json"});
        QCOMPARE(result.status, 0);
        const QJsonObject json = result.json();
        QCOMPARE(json["format_version"], 1);
        QCOMPARE(json["findings"].toArray().size(), 3);
        const QJsonValue nap = json["findings"][0];
        QCOMPARE(nap["kind"], "app-nap");
        QCOMPARE(nap["certainty"], "inferred");
        QCOMPARE(nap["pid"], 7412);
        QCOMPARE(nap["start_ns"].toInteger() / 1'000'000, 2000);
        QCOMPARE(nap["end_ns"].toInteger() / 1'000'000, 4500);
        QCOMPARE(nap["evidence"][1], "8 were balanced off the P cores within 1 ms");
        QCOMPARE(nap["ruled_out"][0], "Heat: the thermal state stayed Nominal");
        VERIFY_CONTAINS(nap["advice"].toString(), "beginActivity");
        VERIFY_CONTAINS(cli({"diagnose", demo()}).out, "App Nap slowed Renderer for 2.50 s");
    }

    void explainsTheHangOfTheDemo() {
        const QJsonObject json = cli({"diagnose", demo(), "--json", "--from", "4.6s"}).json();
        const QJsonValue hang = json["findings"][1];
        QCOMPARE(hang["kind"], "hang");
        VERIFY_CONTAINS(hang["evidence"][1].toString(), "under Progress::update, until render-11");
        VERIFY_CONTAINS(hang["evidence"][2].toString(), "in Scene::rebuild");
        QCOMPARE(json["overview"][1]["topic"], "hot-path");

        const QJsonArray pieces =
            cli({"explain", demo(), "--finding", "3", "--json"}).json()["rows"].toArray();
        QCOMPARE(pieces.first()["start_ns"], hang["start_ns"]);
        QCOMPARE(pieces.last()["end_ns"], hang["end_ns"]);
        QCOMPARE(pieces.last()["thread"], "render-11");
        VERIFY_CONTAINS(cli({"fold", demo(), "--critical-path", "--pid", "7412", "--from", "5.1s",
                             "--to", "5.3s"})
                            .out,
                        "Worker::run();Scene::rebuild() ");
        QCOMPARE(cli({"explain", demo(), "--finding", "4"}).status, 1);
    }

    void whatWasNotCheckedIsOneLineUnlessAskedFor() {
        const QString brief = cli({"diagnose", demo()}).out;
        QVERIFY(brief.indexOf("Overview") < brief.indexOf("App Nap slowed"));
        QCOMPARE(brief.count("Not checked"), 1);
        QVERIFY(!brief.contains("xctrace"));
        VERIFY_CONTAINS(cli({"diagnose", demo(), "--checks"}).out,
                        "--template 'Animation Hitches'");
    }

    void failOnSetsTheExitStatus() {
        QCOMPARE(cli({"diagnose", demo(), "--fail-on", "priority-capped,app-nap"}).status, 3);
        QCOMPARE(cli({"diagnose", demo(), "--fail-on", "priority-capped"}).status, 0);
        QCOMPARE(cli({"diagnose", demo(), "--fail-on", "app-nap", "--to", "1.5s"}).status, 0);
        QCOMPARE(cli({"diagnose", demo(), "--fail-on", "app-nap", "--pid", "402"}).status, 0);
    }

    void everyFileOfTheDemoSaysThatItIsSimulated() {
        const QFileInfoList files = QDir(demo()).entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 7);
        for (const QFileInfo& file : files) {
            const ProgramResult result = cli({"summary", file.filePath(), "--json"});
            QCOMPARE(result.json()["simulated"], true);
            VERIFY_CONTAINS(result.err, "simulated");
        }
    }

    void theDemoNeverOverwritesARealExport() {
        const Folder folder;
        const auto real = folder.write("time-profile.xml", twoThreads());
        const ProgramResult result = cli({"demo", "-o", qt(folder.path().string())});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "time-profile.xml: exists");
        QCOMPARE(std::filesystem::file_size(real), twoThreads().size());
        QCOMPARE(cli({"demo", "-o", demo()}).status, 0);
    }

    void summaryHasTheDocumentedKeys() {
        const QJsonObject json = cli({"summary", demo(), "--json"}).json();
        QCOMPARE(json["runs"], QJsonArray{1});
        QCOMPARE(json["run"], 1);
        QCOMPARE(json["duration_ns"].toInteger(), 6'000'000'000);
        QCOMPARE(json["cores"][0]["kind"], "E");
        QCOMPARE(json["cores"][11]["id"], 11);
        QCOMPARE(json["samples"]["unit"], "ns");
        QCOMPARE(json["samples"]["weight"].toInteger(),
                 json["samples"]["count"].toInteger() * 1'000'000);
        QCOMPARE(json["processes"][0]["name"], "Renderer");
        QCOMPARE(json["processes"][0]["threads"], 13);
        QCOMPARE(json["preemptions"]["balanced"], 9); // Eight at the nap, and one back after it.
        QCOMPARE(json["thread_state_ns"].toObject().keys().join(' '),
                 "blocked idle interrupted preempted runnable running terminated unknown");
        QCOMPARE(json["tables"][0]["name"], "cpu-state");
        QCOMPARE(json["tables"][0]["used"], true);
        qint64 busy = 0;
        for (const auto& entry : json["cores"].toArray()) {
            busy += entry.toObject()["busy_ns"].toInteger();
        }
        QCOMPARE(busy, json["thread_state_ns"]["running"].toInteger());
    }

    void whatWasNotRecordedIsNull() {
        const QJsonObject json = cli({"summary", "-", "--json"}, twoThreads()).json();
        QVERIFY(json["cores"][0]["busy_ns"].isNull());
        QVERIFY(json["thread_state_ns"].isNull());
        QVERIFY(json["preemptions"].isNull());
        QCOMPARE(json["notes"][0]["code"], "sampled-lanes");
        const QJsonValue onOneKind =
            cli({"summary", demo(), "--json", "--core-kind", "E"}).json().value("thread_state_ns");
        QVERIFY(onOneKind["blocked"].isNull() && onOneKind["running"].toInteger() > 0);
    }

    void foldFollowsItsFlags() {
        const auto fold = [](const QStringList& flags) {
            return cli(QStringList{"fold", "-"} + flags, twoThreads()).out;
        };
        QCOMPARE(fold({}), "b�[2J 1\nmain;a 2\n");
        QCOMPARE(fold({"--weight", "--pid", "500"}), "main;a 2000000\n");
        QCOMPARE(fold({"--off-cpu"}), "wait 1000000\n");
        QCOMPARE(fold({"--from", "2ms", "--to", "3ms"}), "main;a 1\n");
        QCOMPARE(fold({"--core-kind", "P"}), "main;a 2\n");
        QCOMPARE(fold({"--tid", "0x2b", "--threads"}), "Other (600);helper;b�[2J 1\n");
    }

    void anEmptyResultIsExplained() {
        const ProgramResult result = cli({"fold", demo() + "/toc.xml"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out, "");
        VERIFY_CONTAINS(result.err, "no CPU samples");
    }

    void badInputExitsWithOne() {
        for (const QStringList& arguments :
             std::initializer_list<QStringList>{{"summary", "-"},
                                                {"summary", demo() + "/none.xml"},
                                                {"summary", demo(), "--pid", "1"},
                                                {"fold", demo(), "--core-kind", "S"},
                                                {"fold", demo(), "--run", "2"}}) {
            const ProgramResult result = cli(arguments);
            QCOMPARE(result.status, 1);
            QCOMPARE(result.out, "");
            VERIFY_CONTAINS(result.err, "error: ");
        }
    }

    void wrongUsageExitsWithTwo() {
        for (const QStringList& arguments :
             std::initializer_list<QStringList>{{},
                                                {"frobnicate"},
                                                {"summary"},
                                                {"demo"},
                                                {"fold", demo(), "--from", "3"},
                                                {"fold", demo(), "--from", "2s", "--to", "1s"},
                                                {"fold", demo(), "--cores", "4+4"},
                                                {"diagnose", demo(), "--fail-on", "nap"}}) {
            QCOMPARE(cli(arguments).status, 2);
        }
        QCOMPARE(cli({"--help"}).status, 0);
    }
};

CORELANE_TEST(CommandLineTest);
#include "command_line_test.moc"
