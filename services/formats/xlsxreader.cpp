#include "services/formats/xlsxreader.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace tw {
namespace {

constexpr qsizetype mostSheetColumns = 16384;

Error notASpreadsheet() {
    return {Fault::BadInput,
            Tr::tr("The file is cut short, or is not an .xlsx spreadsheet. Save it again as .xlsx or CSV.")};
}

Error spreadsheetTooLarge() {
    return {Fault::BadInput, Tr::tr("The spreadsheet is over the size limit. Remove the rows that are not needed.")};
}

/// Excel writes a character that XML cannot hold as _x000D_.
QString unescapedCell(QString text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    for (qsizetype at = 0; (at = text.indexOf(escape, at)) >= 0; ++at) {
        text.replace(at, 7, QChar(text.sliced(at + 2, 4).toUShort(nullptr, 16)));
    }
    return text;
}

/// From "C7", 2.
qsizetype columnIndexOf(QStringView reference) {
    qsizetype number = 0;
    for (const QChar letter : reference.left(4)) {
        if (letter >= 'A' && letter <= 'Z') {
            number = number * 26 + (letter.unicode() - 'A' + 1);
        }
    }
    return number - 1;
}

} // namespace

/// One XML file inside the spreadsheet.
class XlsxReader::Part {
public:
    Part(const ZipArchive& archive, const QString& name)
        : m_member(archive, entryNamed(archive, name)), m_xml(&m_member) {}

    /// Moves to the next element of that name, unless the one named `within` ends first.
    bool next(QStringView name, QStringView within = {}) {
        while (advance() && !(m_xml.isEndElement() && m_xml.name() == within)) {
            if (m_xml.isStartElement() && m_xml.name() == name) {
                return true;
            }
        }
        return false;
    }

    /// By its local name.
    QString attribute(QStringView name) const {
        const QXmlStreamAttributes all = m_xml.attributes();
        const auto found = std::ranges::find(all, name, &QXmlStreamAttribute::name);
        return found == all.end() ? QString() : found->value().toString();
    }

    /// The value of the current element, which may be in several runs of style. Formulas and reading aids are left out.
    QString value() {
        const QString own = m_xml.name().toString();
        QString text;
        while (advance() && !(m_xml.isEndElement() && m_xml.name() == own)) {
            if (m_xml.isStartElement() && m_xml.name() == u"rPh") {
                m_xml.skipCurrentElement();
            } else if (m_xml.isStartElement() && (m_xml.name() == u"t" || m_xml.name() == u"v")) {
                text += m_xml.readElementText();
            }
        }
        return unescapedCell(text);
    }

private:
    static ZipArchive::Entry entryNamed(const ZipArchive& archive, const QString& name) {
        const auto found = std::ranges::find(archive.entries(), name, &ZipArchive::Entry::name);
        if (found == archive.entries().end()) {
            throw notASpreadsheet();
        }
        if (found->size > maxPartBytes) {
            throw spreadsheetTooLarge();
        }
        return *found;
    }

    bool advance() {
        m_xml.readNext();
        if (m_xml.hasError() || m_xml.isDTD()) {
            throw notASpreadsheet();
        }
        return !m_xml.atEnd();
    }

    ZipMember m_member;
    QXmlStreamReader m_xml;
};

XlsxReader::XlsxReader(const QString& path) : m_archive(path) {
    findSheets();
}

void XlsxReader::findSheets() {
    QHash<QString, QString> partsById;
    Part relations(m_archive, "xl/_rels/workbook.xml.rels");
    while (relations.next(u"Relationship")) {
        const QString target = relations.attribute(u"Target");
        const QString name = target.startsWith('/') ? target.sliced(1) : "xl/" + target;
        if (relations.attribute(u"Type").endsWith("/sharedStrings")) {
            readSharedTexts(name);
        } else if (relations.attribute(u"Type").endsWith("/worksheet")) {
            partsById[relations.attribute(u"Id")] = name;
        }
    }
    Part book(m_archive, "xl/workbook.xml");
    while (book.next(u"sheet")) {
        if (partsById.contains(book.attribute(u"id")) &&
            !book.attribute(u"state").contains("hidden", Qt::CaseInsensitive)) {
            m_sheetNames << book.attribute(u"name");
            m_sheetParts << partsById[book.attribute(u"id")];
        }
    }
}

void XlsxReader::readSharedTexts(const QString& partName) {
    Part texts(m_archive, partName);
    for (qsizetype bytes = 0; texts.next(u"si");) {
        bytes += m_sharedTexts.emplace_back(texts.value().toUtf8()).size() + qsizetype(sizeof(QByteArray));
        if (bytes > maxSharedTextBytes) {
            throw spreadsheetTooLarge();
        }
    }
}

void XlsxReader::readSheet(qsizetype index, const OnRow& onRow) const {
    Part sheet(m_archive, m_sheetParts[index]);
    for (qsizetype number = 0; sheet.next(u"row");) {
        number = std::max<qsizetype>(number + 1, sheet.attribute(u"r").toInt());
        QStringList cells;
        for (qsizetype column = -1; sheet.next(u"c", u"row");) {
            column = std::max(column + 1, columnIndexOf(sheet.attribute(u"r")));
            const QString type = sheet.attribute(u"t");
            QString text = sheet.value();
            if (column >= mostSheetColumns || (type == "s" && text.toUInt() >= m_sharedTexts.size())) {
                throw notASpreadsheet();
            }
            if (type == "s") {
                text = QString::fromUtf8(m_sharedTexts[text.toUInt()]);
            } else if (type == "b") {
                text = text == "1" ? "TRUE" : "FALSE";
            }
            if (!text.isEmpty()) {
                cells.resize(column);
                cells << text;
            }
        }
        if (!onRow(number, cells)) {
            return;
        }
    }
}

} // namespace tw
