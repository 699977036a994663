#include "core/import/xctrace/piece_cutter.h"
#include "core/import/xctrace/row_parser.h"
#include "core/import/xctrace/row_scanner.h"
#include "tests/support/test.h"

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::xctrace;

namespace {

/// Made-up rows whose names, numbers and texts end at every place within a vector.
class RowMaker {
public:
    std::string row() { return "<row>" + elements(0) + "</row>"; }

    std::string mutatedRow() {
        constexpr std::string_view kTroublesome = "<>\"'&/ =7x-\n\xC3";
        std::string text = row();
        const std::size_t start = text.find('>') + 1;
        text.replace(start + random_() % (text.size() - start), random_() % 2,
                     drawn(kTroublesome, 1));
        return text;
    }

private:
    std::string drawn(std::string_view alphabet, std::size_t most) {
        std::string text(1 + random_() % most, ' ');
        std::ranges::generate(text, [&] { return alphabet[random_() % alphabet.size()]; });
        return text;
    }

    std::string digits(std::size_t most) { return drawn("0123456789", most); }

    std::string text() {
        constexpr std::array kEndings{"", "&lt;", "&amp;x", "é", "&quot;&apos;"};
        return drawn("abc XYZ()019>", 40) + kEndings[random_() % kEndings.size()];
    }

    std::string elements(int depth) {
        std::string all;
        for (std::size_t count = 1 + random_() % 4; count > 0; --count) {
            all += element(depth);
        }
        return all;
    }

    std::string element(int depth) {
        const std::string name = random_() % 4 == 0 ? "frame" : "e" + drawn("azAZ09-", 40);
        const std::string start = "<" + name + " id=\"" + digits(9) + "\" fmt=\"" + text() + "\"";
        const std::string end = "</" + name + ">";
        switch (random_() % (depth < 2 ? 6 : 5)) {
        case 0:
            return "<sentinel/>";
        case 1:
            return "<" + name + " ref=\"" + digits(9) + "\"/>";
        case 2:
            return start + ">" + digits(21) + end;
        case 3:
            return start + ">" + text() + end;
        case 4:
            return start + " name=\"" + text() + "\"/>";
        default:
            return start + ">" + elements(depth + 1) + end;
        }
    }

    std::mt19937 random_{1};
};

QString describe(const ElementList& list) {
    std::ostringstream out;
    for (const Element& element : list.elements()) {
        out << indexOf(element.tag) << ' ' << element.id << ' ' << element.childCount << ' ';
        if (element.tag == Tag::Scalar || element.tag == Tag::Reference) {
            out << element.payload << ' ' << indexOf(element.kind()) << '\n';
        } else {
            const Details& details = list.detailsOf(element);
            out << indexOf(element.encoding()) << ' ' << details.text << '|' << details.fmt << '|'
                << details.name << '\n';
        }
    }
    return test::qt(out.str());
}

std::optional<ParsedRow> scan(const std::string& row, std::string& padded, ElementList& list) {
    padded = row + std::string(Piece::kPadding, '\0');
    return RowScanner(list).scan(padded.c_str());
}

} // namespace

/// It needs few of the project's files, so that tests/arm64/run.sh can build it for that processor.
class RowScannerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itReadsUsualRowsAsPugixmlDoes() {
        RowMaker maker;
        for (int round = 0; round < 5000; ++round) {
            const std::string row = maker.row();
            std::string padded;
            ElementList fast;
            ElementList reference;
            const std::optional<ParsedRow> scanned = scan(row, padded, fast);
            QVERIFY2(scanned && scanned->length == row.size(), row.c_str());
            QVERIFY(parseRow(row, reference) == scanned->cellCount);
            QCOMPARE(describe(fast), describe(reference));
        }
    }

    void itGivesUpOnDamagedRowsOrAgrees() {
        RowMaker maker;
        int taken = 0;
        for (int round = 0; round < 10'000; ++round) {
            const std::string row = maker.mutatedRow();
            std::string padded;
            ElementList fast;
            ElementList reference;
            if (const std::optional<ParsedRow> scanned = scan(row, padded, fast)) {
                QVERIFY2(parseRow(row.substr(0, scanned->length), reference), row.c_str());
                QCOMPARE(describe(fast), describe(reference));
                ++taken;
            }
        }
        QVERIFY(taken > 1000 && taken < 9000);
    }
};

CORELANE_TEST(RowScannerTest);
#include "row_scanner_test.moc"
