#include "services/today/agendamail.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/tableau/sitecalls.h"

namespace tw {

Mail mailOfAgenda(Database& database, const Connection& connection, const Agenda& agenda) {
    const QString site = connection.site.isEmpty() ? connection.server.host() : connection.site;
    Mail mail{.subject = Tr::tr("Tableau site %1: %Ln thing(s) needs(need) attention", nullptr, int(agenda.rows.size()))
                             .arg(site.simplified())};
    const QString lead = joinSentences({agenda.summary(), agenda.caveat});
    mail.plain = lead + "\n\n";
    mail.html = "<html><body>\n<p>" + lead.toHtmlEscaped() + "</p>\n<ul>\n";
    for (const AgendaRow& row : agenda.rows) {
        const Record item = findRecord(database, row.concern.item());
        const QString link = item.isNull() ? QString() : webAddress(connection, item).toString(QUrl::FullyEncoded);
        const QString severity = sentenceCase(row.severity);
        const QString title = row.title.simplified();
        const QString detail =
            joinSentences({row.detail.simplified(), Tr::tr("First seen on %1.").arg(row.concern.firstSeenAt.left(10))});
        mail.plain += QString("- [%1] %2\n  %3\n").arg(severity, title, detail) +
                      (link.isEmpty() ? QString() : "  " + link + '\n') + '\n';
        const QString linked = link.isEmpty()
                                   ? title.toHtmlEscaped()
                                   : "<a href=\"" + link.toHtmlEscaped() + "\">" + title.toHtmlEscaped() + "</a>";
        mail.html += QString("<li><p><b>%1</b> %2<br><small>%3</small></p></li>\n")
                         .arg(severity, linked, detail.toHtmlEscaped());
    }
    mail.html += "</ul>\n</body></html>\n";
    return mail;
}

} // namespace tw
