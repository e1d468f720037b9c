#include "services/formats/editfile.h"

#include "services/core/text.h"
#include "services/formats/csv.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextStream>

namespace tw {
namespace {

constexpr qsizetype mostLinesAboveHeader = 50;

QString columnKeyOf(const QString& cell) {
    static const QRegularExpression other(R"([\W_]+)", QRegularExpression::UseUnicodePropertiesOption);
    return folded(cell).replace(other, " ").trimmed().replace(' ', '_');
}

Error badLine(qsizetype line, const QString& problem) {
    return {Fault::BadInput, Tr::tr("Line %1: %2").arg(QString::number(line), problem)};
}

/// The index of its line.
qsizetype findHeader(const QString& text) {
    static const QRegularExpression separator("[,;\t]");
    for (qsizetype index = 0, start = 0; index < mostLinesAboveHeader && start < text.size(); ++index) {
        const qsizetype end = text.indexOf('\n', start);
        QStringList keys;
        std::ranges::transform(text.mid(start, std::min<qsizetype>(end - start, 1 << 16)).split(separator),
                               std::back_inserter(keys), columnKeyOf);
        if (keys.contains("kind") && keys.contains("id")) {
            return index;
        }
        start = end + 1;
    }
    throw Error(Fault::BadInput, Tr::tr("The file has no header with the columns kind and id, separated by commas, "
                                        "semicolons or tabs. Start from an exported list, and save it as CSV."));
}

QStringList headerFrom(const QStringList& cells, qsizetype line) {
    QStringList keys;
    for (const QString& cell : cells) {
        if (const QString key = columnKeyOf(cell); !key.isEmpty() && keys.contains(key)) {
            throw badLine(line, Tr::tr("the column %1 is there twice. Remove one.").arg(inQuotes(cell)));
        }
        keys << columnKeyOf(cell);
    }
    return keys;
}

EditRow rowFrom(const QStringList& keys, const QStringList& cells, qsizetype line) {
    EditRow row{line};
    for (qsizetype index = 0; index < cells.size(); ++index) {
        if (cells[index].trimmed().isEmpty()) {
            continue;
        }
        if (index >= keys.size()) {
            throw badLine(line, Tr::tr("%1 is in no column. Put quotes around a value that holds the separator.")
                                    .arg(inQuotes(cells[index])));
        }
        row.cells[keys[index]] = cells[index];
    }
    row.cells.remove(QString());
    return row;
}

} // namespace

QList<EditRow> parseEditFile(const QByteArray& bytes) {
    const QString text = QTextStream(bytes).readAll().replace("\r\n", "\n").replace('\r', '\n') + '\n';
    const qsizetype above = findHeader(text);
    qsizetype nextLine = above + 1;
    QStringList keys;
    QList<EditRow> rows;
    CsvReader reader([&](const QStringList& cells, const QByteArray& raw) {
        const qsizetype blank = std::ranges::find_if(raw, [](char each) { return each != '\n'; }) - raw.begin();
        const qsizetype line = std::exchange(nextLine, nextLine + raw.count('\n')) + blank;
        if (keys.isEmpty()) {
            keys = headerFrom(cells, line);
        } else if (const EditRow row = rowFrom(keys, cells, line); !row.cells.isEmpty()) {
            rows << row;
        }
        return true;
    });
    try {
        reader.feed(text.section('\n', above).toUtf8());
        reader.finish();
    } catch (const Error& error) {
        throw error.fault() == Fault::BadInput
            ? error
            : badLine(nextLine, Tr::tr("a quotation mark opens and never closes. Close it, or double it."));
    }
    return rows;
}

QList<EditRow> readEditFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput, Tr::tr("Cannot read %1: %2. Check the path.").arg(path, file.errorString()));
    }
    const QByteArray bytes = file.size() > maxEditFileBytes ? QByteArray() : file.read(maxEditFileBytes + 1);
    if (file.size() > maxEditFileBytes || bytes.size() > maxEditFileBytes) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is larger than the limit of %2 MB. Keep only the rows that you changed.")
                        .arg(path)
                        .arg(maxEditFileBytes >> 20));
    }
    return parseEditFile(bytes);
}

} // namespace tw
