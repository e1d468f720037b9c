#include "services/formats/tableaufile.h"

#include "tests/support/colleague.h"
#include "tests/support/package.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace tw::test {

class TableauFileTest : public QObject {
    Q_OBJECT

private slots:
    void aWholeFileGivesItsSheetsAndAPartIsRefused() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Bücher.twbx");
        QVERIFY(holds(100, [&path] {
            const QStringList sheets{awkwardText().simplified(), "Summary"};
            const QByteArray document = workbookFile(sheets, awkwardText(), "db.example").trimmed();
            const QByteArray whole =
                below(2) == 0 ? document : writePackage(path, {{"Data/other.twb", "data"}, {"Book.twb", document}});
            writeFile(path, whole);
            const FileOutline outline = readOutline(path, Kind::Workbook, FileCheck::Everything);
            RC_ASSERT(outline.sheets == sheets && outline.servers.size() == 1);
            RC_ASSERT(errorOf([&] { readOutline(path, Kind::Datasource); }).fault() == Fault::BadInput);
            writeFile(path, whole.left(below(whole.size())));
            RC_ASSERT(errorOf([&] { readOutline(path, Kind::Workbook); }).fault() == Fault::BadInput);
        }));
    }

    void endlessNestingIsRefused() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("deep.twb"),
                  "<workbook>" + QByteArray("<a>").repeated(2000) + QByteArray("</a>").repeated(2000) + "</workbook>");
        VERIFY_HOLDS(errorOf([&] { readOutline(folder.filePath("deep.twb"), Kind::Workbook); }).message(),
                     "1,000 levels");
    }
};

TABWARDEN_SUITE(TableauFileTest)

} // namespace tw::test

#include "tableaufiletest.moc"
