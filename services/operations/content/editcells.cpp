#include "services/operations/content/editcells.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/formats/csv.h"
#include "services/formats/retyping.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Removes the differences in line ends, outer spaces and Unicode form that a spreadsheet program can introduce.
QString comparable(QString text) {
    return text.replace("\r\n", "\n").replace('\r', '\n').trimmed().normalized(QString::NormalizationForm_C);
}

/// An apostrophe before a value says that it is meant as it stands.
bool needsApostrophe(const QString& text, const QString& original) {
    return guardCell(text) != text || retypingOf(text, original) != Retyping::None;
}

} // namespace

bool isUnchangedCell(const QString& cell, const QVariant& value) {
    return comparable(cell) == comparable(plainText(value)) ||
           comparable(cell) == comparable(guardCell(plainText(value)));
}

bool isRetypedCell(const QString& cell, const QVariant& value) {
    return !isUnchangedCell(cell, value) &&
           retypingOf(comparable(cell), comparable(plainText(value))) == Retyping::Whole;
}

QString textInCell(const QString& cell) {
    const QString text = cell.trimmed();
    if (folded(text) == "(none)") {
        return "";
    }
    return unguardCell(text);
}

QString wantedValue(const QString& cell, const QVariant& value) {
    if (isUnchangedCell(cell, value) || isRetypedCell(cell, value)) {
        return plainText(value);
    }
    const QString text = cell.trimmed();
    const QString original = comparable(plainText(value));
    if (text.contains(QChar::ReplacementCharacter)) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 holds characters that are not UTF-8. Save the file as “CSV UTF-8” or .xlsx.")
                        .arg(inQuotes(text)));
    }
    if (text.startsWith('\'') && needsApostrophe(text.sliced(1), original)) {
        return text.sliced(1);
    }
    if (retypingOf(text, original) == Retyping::LostLetters) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 seems to have lost letters when the file was saved. Save it as “CSV UTF-8” or .xlsx. If "
                           "you do want the question marks, put an apostrophe before the value.")
                        .arg(inQuotes(text)));
    }
    return textInCell(cell);
}

QStringList wantedTags(const QString& cell, const QStringList& tags) {
    static const QRegularExpression separator(R"(\s*\|\s*)");
    QString rest = wantedValue(cell, tags);
    if (rest == plainText(tags)) {
        return tags;
    }
    // A tag that itself holds the separator is looked for whole.
    QStringList wanted;
    for (const QString& tag : tags.filter("|")) {
        const auto match =
            QRegularExpression(R"((?:^|\|)\s*)" + QRegularExpression::escape(tag) + R"(\s*(?=\||$))").match(rest);
        if (match.hasMatch()) {
            wanted << tag;
            rest.remove(match.capturedStart(), match.capturedLength());
        }
    }
    return wanted + rest.split(separator, Qt::SkipEmptyParts);
}

} // namespace tw
