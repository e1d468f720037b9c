#include "app/demo/samples.h"

#include "services/core/text.h"
#include "services/formats/xlsx.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QRect>
#include <QTemporaryDir>
#include <QTimeZone>
#include <QtEndian>

#include <zlib.h>

namespace tw::demo {
namespace {

/// Without QImage, so that the command line needs no graphics libraries.
class Picture {
public:
    static constexpr int width = 384;
    static constexpr int height = 216;

    void fill(const QRect& area, char colour) {
        for (int y = area.top(); y <= area.bottom(); ++y) {
            std::fill_n(m_rows.begin() + qsizetype(y) * (width + 1) + 1 + area.left(), area.width(), colour);
        }
    }

    QByteArray png(const QByteArray& palette) const {
        const QByteArray header = bigEndian(width) + bigEndian(height) + QByteArray::fromHex("0803000000");
        return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + header) + chunk("PLTE" + palette) +
               chunk("IDAT" + qCompress(m_rows).sliced(4)) + chunk("IEND");
    }

private:
    static QByteArray bigEndian(quint32 number) {
        QByteArray bytes(4, '\0');
        qToBigEndian(number, bytes.data());
        return bytes;
    }

    static QByteArray chunk(const QByteArray& content) {
        return bigEndian(content.size() - 4) + content +
               bigEndian(crc32(0, reinterpret_cast<const Bytef*>(content.constData()), content.size()));
    }

    QByteArray m_rows = QByteArray(qsizetype(height) * (width + 1), '\0');
};

QRandomGenerator randomFor(const QString& text) {
    return QRandomGenerator(quint32(qHash(text, 0)));
}

} // namespace

QByteArray thumbnailOf(const Item& item) {
    enum : char { Paper, Panel, Ink, Main, Second };
    static const QByteArrayList schemes{"4e79a7f28e2b", "59a14f76b7b2", "b07aa1ff9da7", "499894edc948"};
    QRandomGenerator random = randomFor(item.id());
    Picture picture;
    picture.fill({14, 12, 90 + random.bounded(70), 8}, Ink);
    for (int tile = 0; tile < 4; ++tile) {
        picture.fill({14 + tile * 91, 30, 83, 36}, Panel);
        picture.fill({22 + tile * 91, 38, 26 + random.bounded(26), 10}, tile == 0 ? Second : Main);
        picture.fill({22 + tile * 91, 54, 40, 4}, Ink);
    }
    for (int bar = 0, size = 40 + random.bounded(30); bar < 12; ++bar) {
        size = std::clamp(size + random.bounded(34) - 12, 16, 122);
        picture.fill({14 + bar * 19, 204 - size, 14, size}, bar == 11 ? Second : Main);
    }
    for (int bar = 0, size = 112; bar < 7; ++bar, size = std::max(8, size - random.bounded(26))) {
        picture.fill({258, 82 + bar * 18, 112, 12}, Panel);
        picture.fill({258, 82 + bar * 18, size, 12}, Main);
    }
    return picture.png(QByteArray::fromHex("fffffff0f2f5aab1bb" + schemes[random.bounded(int(schemes.size()))]));
}

QByteArray pdfOf(const Item& view) {
    const QByteArray page = "BT /F1 24 Tf 72 500 Td <" + view.name().toLatin1().toHex() + "> Tj ET";
    const QByteArrayList objects{
        "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 842 595]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        "<</Length " + QByteArray::number(page.size()) + ">>stream\n" + page + "\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
    QByteArray pdf = "%PDF-1.4\n";
    QByteArray offsets = "xref\n0 6\n0000000000 65535 f \n";
    for (qsizetype index = 0; index < objects.size(); ++index) {
        offsets += QByteArray::number(pdf.size()).rightJustified(10, '0') + " 00000 n \n";
        pdf += QByteArray::number(index + 1) + " 0 obj" + objects[index] + "\nendobj\n";
    }
    return pdf + offsets + "trailer<</Size 6/Root 1 0 R>>\nstartxref\n" + QByteArray::number(pdf.size()) + "\n%%EOF\n";
}

QByteArray crosstabOf(const Item& view) {
    QRandomGenerator random = randomFor(view.id());
    Table table{{"Region", "Sales"}};
    for (const char* region : {"Americas", "APAC", "EMEA"}) {
        table.rows.append({region, qint64(200'000 + random.bounded(900'000))});
    }
    const QTemporaryDir folder;
    QFile file(folder.filePath("crosstab.xlsx"));
    writeXlsx({{"Crosstab", table}}, file.fileName());
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray activityOf(Content& content, const QDate& day) {
    QRandomGenerator random = randomFor(day.toString(Qt::ISODate));
    const auto any = [&](const char* path) {
        return content[path].items().value(random.bounded(int(content[path].items().size()) + 1));
    };
    QByteArray lines;
    for (int index = 0; index < 20; ++index) {
        QJsonObject event{
            {"eventTime", isoTime(day.startOfDay(QTimeZone::utc()).addSecs(index * 4000LL + random.bounded(3000)))},
            {"siteLuid", content.siteId},
            {"eventType", index % 4 == 0 ? "hist_login" : "hist_access_view"},
            {"actorUserLuid", any("users").fields.value("id", content.adminId)}};
        if (index % 4 != 0) {
            const Item workbook = any("workbooks");
            event["name"] = workbook.name();
            event["viewLuid"] = workbook["defaultViewId"];
        }
        lines += QJsonDocument(event).toJson(QJsonDocument::Compact) + '\n';
    }
    return lines;
}

} // namespace tw::demo
