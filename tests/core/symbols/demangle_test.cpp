#include "core/symbols/demangle.h"
#include "tests/support/test.h"

using namespace corelane;

namespace {

QString cppPairs(int levels) {
    QString name = "_Z1f1PIiiE";
    for (int level = 0; level < levels; ++level) {
        name += QString("S_IS%1_S%1_E").arg(QString::number(level, 36).toUpper());
    }
    return name;
}

QString cppPacks(int levels) {
    return "_Z1fIJicEEv" + QString("DpFvT_").repeated(levels) + QString(levels, 'E');
}

QString rustPairs(int levels) {
    const QString digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    QString name = "IC1f";
    qsizetype previous = name.size();
    name += "ThhE";
    for (int level = 0; level < levels; ++level) {
        const qsizetype number = std::exchange(previous, name.size()) - 1;
        name += QString("TB%1%2_B%1%2_E").arg(digits[number / 62]).arg(digits[number % 62]);
    }
    return "_R" + name + "E";
}

QString readable(const QString& symbol) {
    return test::qt(readableName(symbol.toStdString()));
}

} // namespace

class DemangleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesReadableNames_data() {
        QTest::addColumn<QString>("symbol");
        QTest::addColumn<QString>("name");
        QTest::newRow("C++") << "_ZN4Tile6renderEi"
                             << "Tile::render(int)";
        QTest::newRow("C++ from Mach-O") << "__ZN4Tile6renderEi"
                                         << "Tile::render(int)";
        QTest::newRow("block") << "___ZN4Tile6renderEi_block_invoke"
                               << "invocation function for block in Tile::render(int)";
        QTest::newRow("Rust v0") << "__RNvCs1234_7mycrate3run"
                                 << "mycrate::run";
        QTest::newRow("Rust legacy") << "__ZN4pool13Slab$LT$T$GT$3get17h0123456789abcdefE"
                                     << "pool::Slab<T>::get";
        QTest::newRow("Rust half-demangled") << "_$LT$a..B$LT$T$C$_$GT$$u20$as$u20$c..D$GT$::f::_$"
                                                "u7b$$u7b$closure$u7d$$u7d$::h0123456789abcdef"
                                             << "<a::B<T,_> as c::D>::f::{{closure}}";
        QTest::newRow("Rust after LTO") << "a::run::h0123456789abcdef (.llvm.42)"
                                        << "a::run";
        for (const char* plain : {"f", "_", "___", "_Reset", "_Zone", "-[View drawRect:]",
                                  "a::hash", "DYLD-STUB$$memcpy", "log(char const*, ...)"}) {
            QTest::newRow(plain) << plain << plain;
        }
    }

    void givesReadableNames() {
        QFETCH(QString, symbol);
        QTEST(readable(symbol), "name");
    }

    void followsReferencesToEarlierParts() {
        QCOMPARE(readable(cppPairs(1)), "f(P<int, int>, P<P<int, int>, P<int, int>>)");
        QCOMPARE(readable(cppPacks(1)), "void f<int, char>(void (int), void (char))");
        QCOMPARE(readable(rustPairs(1)), "f::<(u8, u8), ((u8, u8), (u8, u8))>");
    }

    void leavesMangledWhatWouldFillTheMemory() {
        for (const auto doubling : {cppPairs, cppPacks, rustPairs}) {
            QVERIFY(readable(doubling(8)).size() > 1000);
            QCOMPARE(readable(doubling(60)), doubling(60));
        }
    }
};

CORELANE_TEST(DemangleTest);
#include "demangle_test.moc"
