#pragma once

#include <QCoreApplication>
#include <QDateTime>
#include <QString>
#include <QStringList>

namespace tw {

/// The translation context of everything that is not a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tabwarden)
};

/// The form in which text is searched and sorted: composed and without letter case.
QString folded(const QString& text);

/// Times are stored and printed as UTC ISO 8601 text, whose text order is time order.
QString isoTime(const QDateTime& time);
QString isoNow();
/// Reads ISO 8601; a time with no zone is UTC. Invalid if it is no such time.
QDateTime parseTime(const QString& text);

/// "3 days ago", "in 2 hours".
QString relativeTime(const QDateTime& time, const QDateTime& now = QDateTime::currentDateTimeUtc());

/// A file that is built into the program.
QString resourceText(const QString& path);

/// Sentences, with the empty ones left out.
QString joinSentences(QStringList sentences);

/// "content_url" as "Content url".
QString sentenceCase(const QString& identifier);

/// Text in quotation marks, for a sentence.
QString inQuotes(const QString& text);

/// "a, b, c and 12 more".
QString someOf(const QStringList& names, qsizetype most);

/// One bare address, which is safe in a header of a mail as it stands.
bool isMailAddress(const QString& text);

/// Short, and the same for the same tags in any order and the same values.
QString fingerprintOf(QStringList tags, const QStringList& values);

} // namespace tw
