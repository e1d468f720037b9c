#include "services/exports/filenames.h"

#include "services/core/text.h"

#include <QDir>
#include <QRegularExpression>

namespace tw {
namespace {

const QRegularExpression namePlaceholder(R"(\{(view|workbook|project|value|sheet|date)\})");
/// File systems allow 255 bytes, and a file that is being written has a longer name.
constexpr qsizetype mostNameBytes = 200;

/// It depends on nothing else in the batch, so a file keeps its name from one run to the next.
QString nameMarkOf(const QStringList& words) {
    return " ~" + fingerprintOf({}, words).right(6);
}

QString withinNameLimit(QString name) {
    const QString mark = name.toUtf8().size() > mostNameBytes ? nameMarkOf({name}) : QString();
    while (name.toUtf8().size() > mostNameBytes || (!name.isEmpty() && name.back().isHighSurrogate())) {
        name.chop(1);
    }
    return name + mark;
}

} // namespace

FileNames::FileNames(QString folder, QString pattern, QString suffix, bool hasValues, bool hasSheets)
    : m_folder(std::move(folder)), m_pattern(std::move(pattern)), m_suffix(std::move(suffix)), m_hasValues(hasValues),
      m_hasSheets(hasSheets) {
    if (m_pattern.endsWith('.' + m_suffix, Qt::CaseInsensitive)) {
        m_pattern.chop(m_suffix.size() + 1);
    }
    if (!m_pattern.isEmpty() && hasSheets && !m_pattern.contains("{sheet}")) {
        m_pattern += " - {sheet}";
    }
}

void FileNames::check(const QString& pattern, bool hasValues, bool hasSheets) {
    const auto refuse = [&pattern](const QString& why) {
        throw Error(Fault::BadInput, Tr::tr("The file names cannot be %1. %2").arg(inQuotes(pattern), why));
    };
    if (pattern.isEmpty()) {
        return;
    }
    if (hasValues != pattern.contains("{value}")) {
        refuse(hasValues ? Tr::tr("Add {value}, so that each value has a file of its own.")
                         : Tr::tr("{value} needs a field to make a file for each value of. On the command line, give "
                                  "it with --each."));
    }
    if (!hasSheets && pattern.contains("{sheet}")) {
        refuse(Tr::tr("{sheet} needs every sheet to be exported. On the command line, add --all-sheets."));
    }
    for (const QString& part : QString(pattern).replace(namePlaceholder, "x").split('/')) {
        if (part.contains('{') || part.contains('}')) {
            refuse(Tr::tr("In braces, use only {view}, {workbook}, {project}, {value}, {sheet} and {date}."));
        }
        if (safeFileName(part) != part) {
            refuse(
                Tr::tr("Each part between slashes must be a name that every system allows: not empty, with no dot or "
                       "space at either end, no more than 60 characters of your own, and none of < > : \" \\ | ? *."));
        }
    }
}

QString FileNames::filledIn(const FileSubject& subject) const {
    // "a/b" must not get the file that "a_b" has on another day.
    const QString value = safeFileName(subject.value) +
                          (safeFileName(subject.value) == subject.value ? QString() : nameMarkOf({subject.value}));
    const QString workbook = subject.view[field::workbookName];
    if (m_pattern.isEmpty()) {
        return withinNameLimit(safeFileName(workbook.left(32) + " - " + subject.view.name()) +
                               (m_hasValues ? " - " + value : QString()) +
                               (m_hasSheets ? " - " + safeFileName(subject.sheet) : QString()));
    }
    const QHash<QString, QString> words{
        {"view", safeFileName(subject.view.name())}, {"workbook", safeFileName(workbook)},
        {"project", safeFileName(subject.project)},  {"value", value},
        {"sheet", safeFileName(subject.sheet)},      {"date", m_date.toString(Qt::ISODate)}};
    QStringList parts;
    for (const QString& part : m_pattern.split('/')) {
        QString filled;
        qsizetype end = 0;
        for (const QRegularExpressionMatch& match : namePlaceholder.globalMatch(part)) {
            filled += part.sliced(end, match.capturedStart() - end) + words[match.captured(1)];
            end = match.capturedEnd();
        }
        parts << withinNameLimit(filled + part.sliced(end));
    }
    return parts.join('/');
}

void FileNames::expect(const FileSubject& subject) {
    ++m_expected[folded(filledIn(subject))];
}

QString FileNames::pathOf(const FileSubject& subject) {
    const QString mark = nameMarkOf({subject.view.id(), subject.value, subject.sheet});
    QString& path = m_paths[QStringList{subject.view.id(), subject.value, subject.sheet}.join(QChar::Null)];
    if (!path.isEmpty()) {
        return path;
    }
    QString name = filledIn(subject);
    // Without a pattern, views of one name are told apart by a number. Values and sheets are not, since the order can
    // change.
    const bool isShared = m_expected.value(folded(filledIn({subject.view, subject.project, subject.value}))) > 1 &&
                          (!m_hasSheets || m_hasValues);
    const bool isNumbered = m_pattern.isEmpty() && !m_hasValues && !m_hasSheets;
    for (bool needsMark = isShared; !isNumbered && (needsMark || m_taken.contains(folded(name))); needsMark = false) {
        name += mark;
    }
    m_taken << folded(name);
    if (m_pattern.isEmpty()) {
        return path = m_fresh.named(m_folder, name, m_suffix);
    }
    path = QDir(m_folder).filePath(name + '.' + m_suffix);
    QDir().mkpath(QFileInfo(path).path());
    return path;
}

} // namespace tw
