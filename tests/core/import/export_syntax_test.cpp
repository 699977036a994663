#include "tests/support/made_up.h"

#include <QRegularExpression>
#include <QStringEncoder>

#include <zlib.h>
#include <zstd.h>

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::size_t kRows = 60;

std::string sampleExport() {
    std::vector<SampleRow> rows;
    rows.reserve(kRows);
    for (int i = 0; i < static_cast<int>(kRows); ++i) {
        rows.push_back({(i + 1) * 1ms,
                        stack({"leaf<" + std::to_string(i % 7) + "> & co", "café 🙂", "main"}),
                        appThread(1 + i % 3, "pool's worker"), core(i % 8)});
    }
    return exportOf(timeProfile(rows));
}

std::string stateExport() {
    std::vector<StateRow> rows;
    for (int i = 0; i < 20; ++i) {
        rows.push_back({appThread(1, "a"), {i * 2ms, i * 2ms + 1ms}, "Running", core(i % 8)});
        rows.push_back({appThread(1, "a"),
                        {i * 2ms + 1ms, i * 2ms + 2ms},
                        "Preempted",
                        {},
                        31,
                        demo::narrativeCell({demo::words("forced off "), core(i % 8),
                                             demo::words(" "), appThread(2, "b")})});
    }
    return exportOf(threadStates(rows));
}

std::string rewritten(const std::string& text, const char* pattern, const char* replacement) {
    return qt(text).replace(QRegularExpression(pattern), replacement).toStdString();
}

std::string inUtf16(const std::string& text, QStringConverter::Encoding encoding) {
    const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(qt(text));
    return bytes.toStdString();
}

std::string zstd(const std::string& text) {
    std::string packed(ZSTD_compressBound(text.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 3));
    return packed;
}

std::string gzip(const std::string& text) {
    const Folder folder;
    const std::filesystem::path path = folder.path() / "packed";
    gzFile file = gzopen(path.c_str(), "wb");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
    QFile packed(path);
    return packed.open(QFile::ReadOnly) ? packed.readAll().toStdString() : "";
}

/// The trace or the error, with the notes, as text.
QString outcome(const std::filesystem::path& file, const LoadOptions& options) {
    QString text;
    const QString error = errorOf([&] {
        const auto trace = load({file}, options);
        text = fingerprint(*trace);
        for (const Note& note : trace->notes.all()) {
            text += qt(note.text());
        }
    });
    return error + text;
}

} // namespace

class ExportSyntaxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spellingChangesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char* name, const std::string& text) {
            QTest::newRow(name) << QByteArray::fromStdString(text);
        };
        const std::string clean = sampleExport();
        const std::size_t half = clean.size() / 2;
        add("byte order mark", "\xEF\xBB\xBF" + clean);
        add("CRLF", replaced(clean, "\n", "\r\n"));
        add("UTF-16LE", inUtf16(clean, QStringConverter::Utf16LE));
        add("UTF-16BE", inUtf16(clean, QStringConverter::Utf16BE));
        add("re-indented", replaced(clean, "><", ">\n    <"));
        add("one line", replaced(clean, "\n", ""));
        add("single quotes", rewritten(clean, "( id| ref)=\"(\\d+)\"", "\\1='\\2'"));
        add("attribute order", rewritten(clean, "( id=\"\\d+\")( fmt=\"[^\"]*\")", "\\2\\1"));
        add("spaces in tags", replaced(replaced(clean, "/>", " />"), "row>", "row >"));
        add("long references", rewritten(clean, "<([a-z-]+)( ref=\"\\d+\")/>", "<\\1\\2></\\1>"));
        add("numeric entities", replaced(clean, "&lt;", "&#60;"));
        add("comments", replaced(clean, "</row>", "<!-- </row> --></row><!-- <row></row> -->"));
        add("CDATA", replaced(clean, ">Running<", "><![CDATA[Running]]><"));
        add("messages around it", "Exporting...\n" + clean + "Done!\n");
        add("far-flung ids", rewritten(clean, "( id| ref)=\"(\\d+)\"", "\\1=\"\\2000000\""));
        add("zstd", zstd(clean));
        add("two zstd frames", zstd(clean.substr(0, half)) + zstd(clean.substr(half)));
        add("gzip", gzip(clean));
        add("two gzip streams", gzip(clean.substr(0, half)) + gzip(clean.substr(half)));
    }

    void spellingChangesNothing() {
        QFETCH(QByteArray, bytes);
        const QString expected = fingerprint(*loadFiles({sampleExport()}));
        VERIFY_CONTAINS(expected, "App (500);pool's worker;main;café 🙂;leaf<0> & co 9000000");
        for (const std::size_t pieceSize : {37U, 1U << 20U}) {
            const auto trace =
                loadFiles({bytes.toStdString()}, {.workers = 3, .pieceSize = pieceSize});
            QCOMPARE(fingerprint(*trace), expected);
            QVERIFY(std::ranges::count(trace->notes.all(), Severity::Warning, &Note::severity) ==
                    0);
        }
    }

    void aCutOffExportKeepsItsCompleteRows() {
        const std::string whole = sampleExport();
        for (std::size_t length = whole.find("</row>") + 6; length < whole.size() - 2;
             length += 97) {
            const std::string cut = whole.substr(0, length);
            const auto trace = loadFiles({cut}, {.pieceSize = 512});
            QCOMPARE(static_cast<qsizetype>(trace->samples.size()), qt(cut).count("</row>"));
            VERIFY_CONTAINS(noteText(*trace, "cut-off"), "1.xml: the export is cut off");
            QCOMPARE(noteCount(*trace, "malformed-row"), 0U);
        }
    }

    void aCutOffGzipStreamKeepsItsCompleteRows() {
        const std::string packed = gzip(sampleExport());
        const auto trace = loadFiles({packed.substr(0, packed.size() * 3 / 4)});
        QVERIFY(trace->samples.size() > 10 && trace->samples.size() < kRows);
        VERIFY_CONTAINS(noteText(*trace, "cut-off"), "compressed data is cut off");
    }

    void endlessInflationIsStopped() {
        const std::string megabyte = zstd(std::string(1U << 20U, ' ') + "</row>");
        std::string bomb = zstd(sampleExport());
        for (int i = 0; i < 10'000; ++i) {
            bomb += megabyte;
        }
        const auto trace = loadFiles({bomb});
        QCOMPARE(trace->samples.size(), kRows);
        VERIFY_CONTAINS(noteText(*trace, "cut-off"), "inflates over 1,000 times");
    }

    void aSecondDocumentAfterACutOffOneIsRead() {
        const std::string samples = sampleExport();
        const auto trace =
            loadFiles({samples.substr(0, samples.rfind("<row>") + 20) + stateExport()});
        QCOMPARE(trace->samples.size(), kRows - 1);
        QVERIFY(trace->hasThreadStates());
        QCOMPARE(noteCount(*trace, "cut-off"), 1U);
    }

    void aBadRowCostsOnlyItself() {
        const std::string clean = sampleExport();
        const std::initializer_list<std::pair<std::string, const char*>> faults{
            {replaced(clean, ">60000000</sample-time>", ">60000000</oops>"), "malformed-row"},
            {replaced(clean, ">60000000</sample-time>", ">60000000</sample-time><sentinel/>"),
             "malformed-row"},
            {replaced(clean, ">60000000<", ">6e7<"), "incomplete-row"},
            {replaced(clean, ">60000000<", ">18446744073709551615<"), "incomplete-row"}};
        for (const auto& [text, code] : faults) {
            const auto trace = loadFiles({text});
            QCOMPARE(trace->samples.size(), kRows - 1);
            QCOMPARE(trace->tables.at(0).rows, kRows);
            QCOMPARE(noteCount(*trace, code), 1U);
        }
    }

    void aLostFrameIsShownAsUnknown() {
        const std::string text = exportOf(timeProfile({{1ms, stack({"leaf", "main"})}}));
        const auto trace =
            loadFiles({replaced(text, "</backtrace>", "<frame ref=\"999\"/></backtrace>")});
        QCOMPARE(folded(*trace), "[unknown];main;leaf 1\n");
        QCOMPARE(noteCount(*trace, "dangling-reference"), 1U);
    }

    void entitiesAreNeverExpanded() {
        std::string text = exportOf(timeProfile({{1ms, stack({"NAME"})}}));
        text = replaced(replaced(text, "NAME", "&big;"), "<trace-query-result>",
                        "<!DOCTYPE d [<!ENTITY big \"expanded\">]>\n<trace-query-result>");
        QCOMPARE(folded(*loadFiles({text})), "&big, 1\n");
    }

    void theScannerAgreesWithPugixmlOnMutatedFiles() {
        const std::array originals{sampleExport(), stateExport()};
        const std::array<std::string, 16> insertions{
            "<", ">",  "\"", "'",     "&",      "/",     " ",    "=",
            "7", "\n", "x",  "&amp;", "</row>", "<row>", "<!--", std::string(1, '\0')};
        const Folder folder;
        std::mt19937 random(7);
        for (int round = 0; round < 600; ++round) {
            std::string text = originals[round % 2];
            const std::size_t rowsStart = text.find("<row>");
            for (int change = 0; change < 3; ++change) {
                const std::size_t at = rowsStart + random() % (text.size() - rowsStart);
                text.replace(at, random() % 3, insertions[random() % insertions.size()]);
            }
            const std::filesystem::path file = folder.write("mutated.xml", text);
            QCOMPARE(outcome(file, {.workers = 2}),
                     outcome(file, {.workers = 1, .rowParsing = xctrace::RowParsing::PugixmlOnly}));
        }
    }
};

CORELANE_TEST(ExportSyntaxTest);
#include "export_syntax_test.moc"
