// Shows the fields that have every typed word in their own row, or in the name of their data source.
const search = document.getElementById("search");
const sources = [...document.querySelectorAll("section")].map(section => ({
    section,
    link: document.querySelector(`nav a[href="#${section.id}"]`),
    fields: [...section.querySelectorAll("tbody tr")].map(row => ({
        row,
        text: `${section.querySelector("h2").textContent} ${row.textContent}`.toLowerCase(),
    })),
}));
search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const {section, link, fields} of sources) {
        for (const {row, text} of fields) {
            row.hidden = !words.every(word => text.includes(word));
        }
        section.hidden = link.hidden = fields.every(field => field.row.hidden);
    }
    document.getElementById("nothing").hidden = sources.some(source => !source.section.hidden);
});
