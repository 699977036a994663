#include "core/io/decompress.h"
#include "core/io/file_tree.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_binary.h"
#include "tests/support/tool_text.h"

#include <zstd.h>

using namespace corelane;
using namespace corelane::test;
using namespace std::string_literals;

namespace {

/// As `zstd --long=31` packs a pipe: with no size to go by, the frame asks for the whole window.
std::string withLongWindow(const std::string& bytes) {
    constexpr std::size_t kWindowDescriptor = 5;
    constexpr unsigned kSmallestWindowLog = 10;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       &ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_contentSizeFlag, 0);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size()));
    packed[kWindowDescriptor] = static_cast<char>((31 - kSmallestWindowLog) << 3U);
    return packed;
}

std::string from(const std::string& text, std::string_view start) {
    return text.substr(text.find(start));
}

} // namespace

/// Files that are not read are called what they are. All are made up.
class RefusalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRefusalNamesTheKindOfFile_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("kind");
        const auto add = [](const char* kind, const std::string& bytes) {
            QTest::newRow(kind) << QByteArray::fromStdString(bytes) << kind;
        };
        add("JSON of another kind", "\xEF\xBB\xBF[{}]");
        add("Chrome trace events", R"([{"ph" : "X", "ts" : 1}])");
        add("a V8 CPU profile", R"({"nodes": [{"id": 1, "callFrame": {}}]})");
        add("a crash report", "{\"bug_type\":\"309\"}\n{\"faultingThread\" : 0}\n");
        add("text that begins", "[10:00:00] started\n");
        add("a pprof profile",
            "\x0A\x04\x08\x01\x10\x02\x12\x04\x08\x01\x10\x05\x32\x00\x32\x03one"s);
        add("a protocol buffer",
            "\x0A\x02\x40\x01\x0A\x02\x40\x02\x0A\x02\x40\x03\x0A\x02\x40\x04");
        add("an SQLite database", "SQLite format 3\0 \"traceEvents\""s);
        add("no call trees, and no limit", "Date/Time: 2026-03-02 10:00:00.000 +0000\nEvent: "
                                           "wakeups\nSteps: 10\nPowerstats for: Kettle\n");
        add("ktrace's text without its header", from(madeUpKtraceText(), "1000000000"));
        add("taskinfo, without a process's first line", "effective policy\n\teff darwin BG: NO\n");
        add("`ps -M` with other columns",
            "USER   PID   TT   %CPU STAT PRI     STIME     UTIME NI COMMAND\n");
        add(".wakeups_resource.diag", "process Kettle[410] caught waking the CPU 45001 times\n");
        add("a web page", "<!DOCTYPE html>\n<pre>\n" + madeUpText("hotkernel"));
    }

    void aRefusalNamesTheKindOfFile() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, kind);
        const QString error = errorOf([&] { loadFiles({bytes.toStdString()}); });
        VERIFY_CONTAINS(error, kind);
        QVERIFY(!error.contains("ktrace trace"));
    }

    void richTextIsRefusedWhateverItHolds() {
        for (const auto& entry : madeUpToolTexts()) {
            const std::string rich = "{\\rtf1\\ansi\\ansicpg1252\n\\f0\\fs24 \\cf0 \n" +
                                     replaced(entry.second, "\n", "\\\n") + "}";
            VERIFY_CONTAINS(errorOf([&] { loadFiles({rich}); }), "1.xml: rich text (RTF)");
        }
    }

    void anArchiveThatVanishesIsNotCalledDamaged() {
        const Folder folder;
        const auto path = writeArchive(folder, "a.zip", "", {{"a.txt", "a;b 1\n"}});
        const Progress progress;
        const std::unique_ptr<FileTree> tree = openArchive(path, progress);
        std::filesystem::remove(path);
        VERIFY_CONTAINS(errorOf([&] { tree->prepare({"a.txt"}); }), "a.zip: cannot be opened");
        VERIFY_CONTAINS(errorOf([&] { openArchive(path, progress); }), "a.zip: cannot be opened");
    }

    void zstdMayHaveALongWindowOrASkippableFrame() {
        const Folder folder;
        const std::string stacks = "a;b 1\n";
        const std::string skippable = "\x5A\x2A\x4D\x18\x02\0\0\0hi"s;
        const std::string gzipped =
            contentsOf(writeArchive(folder, "a.tar.gz", "", {{"a.txt", stacks}}));
        const std::string tar = readAll(*decompressed(openMemory(gzipped)), 1U << 20U);
        for (const std::string& bytes : {stacks, tar}) {
            QCOMPARE(folded(*loadFiles({withLongWindow(bytes)})), qt(stacks));
            QCOMPARE(folded(*loadFiles({skippable + withLongWindow(bytes)})), qt(stacks));
        }
    }
};

CORELANE_TEST(RefusalTest);
#include "refusal_test.moc"
