#include "services/core/text.h"

#include <QCryptographicHash>
#include <QFile>
#include <QLocale>
#include <QRegularExpression>

namespace tw {

QString folded(const QString& text) {
    return text.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString isoTime(const QDateTime& time) {
    return time.toUTC().toString(Qt::ISODate);
}

QString isoNow() {
    return isoTime(QDateTime::currentDateTimeUtc());
}

QDateTime parseTime(const QString& text) {
    QDateTime time = QDateTime::fromString(text, Qt::ISODate);
    if (time.timeSpec() == Qt::LocalTime) {
        time.setTimeSpec(Qt::UTC);
    }
    return time;
}

QString relativeTime(const QDateTime& time, const QDateTime& now) {
    constexpr qint64 minute = 60;
    constexpr qint64 hour = 60 * minute;
    constexpr qint64 day = 24 * hour;
    const qint64 age = time.secsTo(now);
    const qint64 span = qAbs(age);
    if (span < minute) {
        return Tr::tr("just now");
    }
    QString amount;
    if (span < hour) {
        amount = Tr::tr("%1 min").arg(span / minute);
    } else if (span < day) {
        amount = countOf(span / hour, Tr::tr("hour"), Tr::tr("hours"));
    } else if (span < 61 * day) {
        amount = countOf(span / day, Tr::tr("day"), Tr::tr("days"));
    } else if (span < 730 * day) {
        amount = countOf(span * 12 / (365 * day), Tr::tr("month"), Tr::tr("months"));
    } else {
        amount = countOf(span / (365 * day), Tr::tr("year"), Tr::tr("years"));
    }
    return (age > 0 ? Tr::tr("%1 ago") : Tr::tr("in %1")).arg(amount);
}

QString countOf(qint64 count, const QString& singular, const QString& plural) {
    return QLocale().toString(count) + ' ' + (count == 1 ? singular : plural);
}

QString resourceText(const QString& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

QString joinSentences(QStringList sentences) {
    sentences.removeAll(QString());
    sentences.removeDuplicates();
    return sentences.join(' ');
}

QString sentenceCase(const QString& identifier) {
    static const QRegularExpression boundary("_|(?<=[a-z])(?=[A-Z])");
    const QString words = identifier.split(boundary).join(' ').toLower();
    return words.left(1).toUpper() + words.mid(1);
}

QString inQuotes(const QString& text) {
    return Tr::tr("“%1”").arg(text);
}

QString someOf(const QStringList& names, qsizetype most) {
    const QString listed = names.mid(0, most).join(", ");
    return names.size() <= most ? listed
                                : Tr::tr("%1 and %2 more").arg(listed, QLocale().toString(names.size() - most));
}

QString fingerprintOf(QStringList tags, const QStringList& values) {
    tags.sort();
    // The letter keeps a spreadsheet from taking it for a number.
    return 'v' + QString::fromLatin1(
                     QCryptographicHash::hash((tags + values).join(QChar(0x1F)).toUtf8(), QCryptographicHash::Sha256)
                         .left(6)
                         .toHex());
}

} // namespace tw
