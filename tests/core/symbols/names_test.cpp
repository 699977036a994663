#include "core/model/catalog/short_name.h"
#include "core/symbols/swift_demangler.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

using namespace corelane;
using namespace corelane::test;

class NamesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shortens_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("short");
        const auto row = [](const char* name, const char* shortened) {
            QTest::newRow(name) << name << shortened;
        };
        row("Tile::render(int) const &", "Tile::render");
        row("std::vector<int, std::allocator<int>>::push_back[abi:v15006](int&&)",
            "std::vector::push_back");
        row("unsigned long const* find<void (*)(int), (1 > 2)>(char)", "find");
        row("void (anonymous namespace)::run<int>()", "(anonymous namespace)::run");
        row("main::$_0::operator()(int) const", "main::$_0::operator()");
        row("f(int)::'lambda'(char)::operator()(char) const", "f::'lambda'::operator()");
        row("bool operator<<int>(A<int>, A<int>)", "operator<");
        row("Stream& operator<<<int>(Stream&, int)", "operator<<");
        row("Box<int>::operator->() const", "Box::operator->");
        row("A::operator bool() const", "A::operator bool");
        row("operator new(unsigned long)", "operator new");
        row("call<&A::operator>>(int)>::go()", "call::go");
        row("invocation function for block in void f<int>(int)",
            "invocation function for block in f");
        row("<alloc::vec::Vec<T,A> as core::ops::Drop>::drop",
            "<alloc::vec::Vec as core::ops::Drop>::drop");
        row("core::ptr::drop_in_place::<fn() -> u8>", "core::ptr::drop_in_place");
        row("core::slice::<impl [T]>::sort::{{closure}}",
            "core::slice::<impl [T]>::sort::{{closure}}");
        row("closure #1 in Store.load<A>(from:)", "closure #1 in Store.load");
        for (const char* same : {"-[View(Drawing) drawRect:]", "main", "App+0x3f20", "broken<int(",
                                 "(", "a > b", "start (in dyld)"}) {
            row(same, same);
        }
    }

    void shortens() {
        QFETCH(QString, name);
        QTEST(qt(shortName(name.toStdString())), "short");
    }

    void asksSwiftsLibrary() {
        const Folder folder;
        const symbols::SwiftDemangler swift({"/no/such/library", buildSwiftStandIn(folder.path())});
        QVERIFY(swift.available());
        QCOMPARE(qt(swift.readableName("_$s3App").value()), "demangled 3App");
        const std::string longName(1000, 'x');
        QCOMPARE(qt(swift.readableName("$s" + longName).value()), qt("demangled " + longName));
        QVERIFY(!swift.readableName("_T0unknown"));
    }

    void leavesSwiftAloneWithoutIt() {
        const symbols::SwiftDemangler swift({"/no/such/library"});
        QVERIFY(!swift.available());
        QVERIFY(!swift.readableName("$s3App"));
    }
};

CORELANE_TEST(NamesTest);
#include "names_test.moc"
